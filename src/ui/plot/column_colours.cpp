#include "ui/plot/column_colours.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "app/scene/own_columns.hpp"
#include "app/view/cells.hpp"
#include "protocol/column_words.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

/// The ends of a ramp, and the commonest texts, are those of about this many rows.
constexpr int kSampled = 4000;
constexpr int kShades = 48;
constexpr float kLine = 20;

/// It gets lighter all the way, and neither end is lost on the plot's ground.
Colour shade(const Theme& theme, int step) {
  constexpr std::array kOnLight{rgb(0x3A1A6E), rgb(0x2F63A8), rgb(0x1FA08C), rgb(0xDDB310)};
  constexpr std::array kOnDark{rgb(0x7452C8), rgb(0x3D8BD4), rgb(0x35C49B), rgb(0xF7E04A)};
  const auto& stops = theme.dark ? kOnDark : kOnLight;
  const double along = 3.0 * step / (kShades - 1);
  const int stop = std::min(static_cast<int>(along), 2);
  return mix(stops[stop], stops[stop + 1], along - stop);
}

/// Finds texts among a few. Most that are not there are told by their length and their end.
class FewTexts {
 public:
  explicit FewTexts(const std::vector<std::string_view>& texts) : texts_(texts) {
    for (const std::string_view text : texts) marks_[mark_of(text)] = true;
  }

  /// The place of a column's text among them, or -1.
  int find(const OwnColumn& column, int code) const {
    const int begin = code > 0 ? column.ends[code - 1] : 0;
    const std::string_view text(column.letters.data() + begin, column.ends[code] - begin);
    if (!marks_[mark_of(text)]) return -1;
    const auto found = std::ranges::find(texts_, text);
    return found == texts_.end() ? -1 : static_cast<int>(found - texts_.begin());
  }

 private:
  static constexpr unsigned kMarks = 4096;

  static unsigned mark_of(std::string_view letters) {
    const int size = count(letters);
    auto mark = static_cast<unsigned>(size);
    for (int at = size > 3 ? size - 3 : 0; at < size; ++at)
      mark = 31 * mark + static_cast<unsigned char>(letters[at]);
    return mark % kMarks;
  }

  const std::vector<std::string_view>& texts_;
  std::array<bool, kMarks> marks_{};
};

/// Rows a fixed stride apart would follow any period that the table has.
int sampled_row(int index, int rows) {
  constexpr double kGoldenShare = 0.6180339887498949;
  return rows <= kSampled ? index : static_cast<int>(std::fmod(index * kGoldenShare, 1) * rows);
}

}  // namespace

ColumnColours::ColumnColours(std::shared_ptr<const OwnColumns> columns, std::string name)
    : columns_(std::move(columns)), name_(std::move(name)) {
  const auto found = std::ranges::find(*columns_, name_, &OwnColumn::name);
  if (found == columns_->end()) return;
  column_ = &*found;
  column_->numbers.empty() ? find_commonest() : find_ends();
}

void ColumnColours::find_ends() {
  const std::vector<double>& numbers = column_->numbers;
  std::multimap<double, int> sample;
  for (int i = 0; i < std::min(count(numbers), kSampled); ++i) {
    const int row = sampled_row(i, count(numbers));
    if (!std::isnan(numbers[row])) sample.emplace(numbers[row], row);
  }
  int least = -1;
  int most = -1;
  for (int row = 0; row < count(numbers); ++row) {
    if (std::isnan(numbers[row])) {
      missing_ = true;
      continue;
    }
    if (least < 0 || numbers[row] < numbers[least]) least = row;
    if (most < 0 || numbers[row] > numbers[most]) most = row;
  }
  low_ = least;
  high_ = most;
  const int outer = count(sample) / 50;
  if (outer == 0) return;
  const auto& [low, low_row] = *std::next(sample.begin(), outer);
  const auto& [high, high_row] = *std::next(sample.rbegin(), outer);
  if (low == high) return;
  low_ = low_row;
  high_ = high_row;
  below_ = numbers[least] < low;
  above_ = numbers[most] > high;
}

void ColumnColours::find_commonest() {
  const OwnColumn& column = *column_;
  missing_ = std::ranges::find(column.codes, -1) != column.codes.end();
  if (column.kind == Column::Kind::category && column.texts() <= kPaletteSize) {
    for (int code = 0; code < column.texts(); ++code) texts_.push_back(column.text(code));
    return;
  }
  std::map<std::string_view, int> uses;
  for (int i = 0; i < std::min(count(column.codes), kSampled); ++i)
    ++uses[column.text(column.codes[sampled_row(i, count(column.codes))])];
  uses.erase("");
  while (!uses.empty() && count(texts_) < kPaletteSize) {
    const auto most =
        std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
    texts_.push_back(uses.extract(most).key());
  }
  const FewTexts coloured(texts_);
  others_ = std::ranges::any_of(
      column.codes, [&](int code) { return code >= 0 && coloured.find(column, code) < 0; });
}

void ColumnColours::paint(std::vector<Colour>& colours, const Theme& theme) const {
  if (column_ == nullptr) return;
  const OwnColumn& column = *column_;
  if (column.numbers.empty()) {
    std::vector<Colour> of_code(column.texts(), theme.noise);
    const FewTexts coloured(texts_);
    for (int code = 0; code < count(of_code); ++code) {
      if (const int place = coloured.find(column, code); place >= 0)
        of_code[code] = theme.palette[place];
    }
    for (int row = 0; row < count(colours); ++row)
      colours[row] = column.codes[row] < 0 ? theme.unassigned : of_code[column.codes[row]];
    return;
  }
  std::array<Colour, kShades> shades{};
  for (int step = 0; step < kShades; ++step) shades[step] = shade(theme, step);
  const double low = low_ < 0 ? 0 : column.numbers[low_];
  const double span = low_ < 0 ? 0 : column.numbers[high_] - low;
  for (int row = 0; row < count(colours); ++row) {
    const double x = column.numbers[row];
    const double step = span > 0 ? (x - low) / span * kShades : 0;
    colours[row] = std::isnan(x) ? theme.unassigned
                                 : shades[static_cast<int>(std::clamp(step, 0.0, kShades - 1.0))];
  }
}

void ColumnColours::draw_legend(const Ui& ui, const std::string& id, Box& plot) const {
  constexpr float kRamp = 2 * kShades;
  const Theme& theme = ui.theme;
  const Box whole = plot;
  Box row = plot.cut_top(kLine).inset(14, 0);
  std::string spoken;
  bool full = false;
  // Returns the room for a swatch before the words.
  const auto write = [&](const std::string& words, float swatch, TextStyle style = kSmall) {
    const float most = column_ == nullptr ? row.width() : std::min(170.0F, whole.width() / 2);
    const std::string text = fitted(ui.paint, words, style, most);
    const float width = swatch + ui.paint.width(text, style);
    spoken += (spoken.empty() ? "" : ", ") + words;
    if (!full && width > row.width() && plot.height() > 0.75F * whole.height())
      row = plot.cut_top(kLine).inset(14, 0);
    if (!full && width > row.width()) {
      ui.paint.text({row.left - 4, row.centre().y}, "…", theme.muted, kSmall, kLeft);
      full = true;
    }
    if (full) return Box{};
    const Box box = row.cut_left(swatch);
    ui.paint.text({row.left, row.centre().y}, text, style.bold ? theme.text : theme.muted, style,
                  kLeft);
    row.left += width - swatch + 10;
    return box;
  };
  const auto add = [&](const std::string& words, Colour colour) {
    const Box box = write(words, 14);
    if (!full) ui.paint.disc({box.left + 5, box.centre().y}, 4.5F, colour);
  };
  if (column_ == nullptr) {
    write(ui.texts.plain({"rows.colour.unknown", {{"name", name_}}}), 0);
  } else {
    write(column_title(ui.texts, *column_), 0, {kSmall.size, true});
  }
  if (low_ >= 0) {
    write((below_ ? "≤ " : "") + shown_cell(*column_, low_), 0);
    Box ramp = write((above_ ? "≥ " : "") + shown_cell(*column_, high_), kRamp + 10).inset(0, 5);
    for (int step = 0; step < kShades && !full; ++step)
      ui.paint.box(ramp.cut_left(kRamp / kShades), shade(theme, step), 0);
  }
  for (int i = 0; i < count(texts_); ++i) add(std::string(texts_[i]), theme.palette[i]);
  if (others_) add(ui.texts["rows.colour.others"], theme.noise);
  if (missing_) add(ui.texts["rows.colour.missing"], theme.unassigned);
  ui.expose({.id = id,
             .kind = "text",
             .label = spoken,
             .box = {whole.left, whole.top, whole.right, plot.top}});
}

void colour_by_column(const Ui& ui, const Table& table, const std::string& name,
                      const std::string& id, std::shared_ptr<const ColumnColours>& colours,
                      Box& plot) {
  if (awaits_own_columns(table) || table.rows() == 0) return colours.reset();
  const std::shared_ptr<const OwnColumns>& columns = own_columns(table);
  if (!colours || !colours->is_for(columns, name))
    colours = std::make_shared<ColumnColours>(columns, name);
  colours->draw_legend(ui, id, plot);
}

}  // namespace cp::inline ui
