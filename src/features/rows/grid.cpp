#include "features/rows/grid.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "app/view/cells.hpp"
#include "core/text.hpp"
#include "protocol/column_words.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr const char* kId = "rows.grid";
constexpr TextStyle kCell{13};
constexpr float kPad = 8;
constexpr float kDotRoom = 14;
constexpr float kArrowRoom = 12;
constexpr float kBar = 12;
/// A cell's text is cut to this many bytes, also for a screen reader.
constexpr std::size_t kLongestCell = 400;

/// A column that is in view.
struct Slot {
  int column = 0;
  float left = 0;
  float width = 0;
};

/// It goes by rows from all over the table, so that it holds still while they scroll.
float width_of(Ui& ui, const RowQuery& query, int j, float most) {
  constexpr int kSampled = 24;
  constexpr std::size_t kMeasured = 120;
  const OwnColumn& column = *query.columns[j];
  float width = 0;
  for (int i = 0; i < std::min(kSampled, query.rows); ++i) {
    const int row = query.rows <= kSampled ? i : i * (query.rows - 1) / (kSampled - 1);
    width = std::max(
        width, ui.paint.width(cut_between_letters(shown_cell(column, row), kMeasured), kCell));
  }
  for (int code = 0; column.texts() <= kSampled && code < column.texts(); ++code)
    width =
        std::max(width, ui.paint.width(cut_between_letters(column.text(code), kMeasured), kCell));
  // A number that is cut short is of no use, so there is room for a longer one.
  width += (column.codes.empty() ? 16.0F : 0.0F) + (j == 0 ? kDotRoom : 0);
  width = std::max(width, ui.paint.width(column_title(ui.texts, column), kSmall) + kArrowRoom);
  return std::ceil(std::min(width + 2 * kPad, most));
}

/// Draws the bar of a scroll `position` that goes up to `most`, and follows the pointer on it.
void draw_bar(Ui& ui, const Box& box, double shown, double most, double& position, float& grasp) {
  if (most <= 0) return;
  const bool upright = box.width() == kBar;
  const float length = upright ? box.height() : box.width();
  const float thumb = std::max(static_cast<float>(length * shown / (shown + most)), 24.0F);
  const auto start = [&] { return static_cast<float>(position / most * (length - thumb)); };
  const std::string id = upright ? "rows.bar" : "rows.bar.across";
  const Touch touch = ui.touch(id, box);
  const float at = upright ? touch.at.y - box.top : touch.at.x - box.left;
  if (touch.began) grasp = at >= start() && at <= start() + thumb ? at - start() : thumb / 2;
  if (touch.held && ImGui::IsMousePosValid() && length > thumb) {
    position = std::clamp(1.0 * (at - grasp) / (length - thumb), 0.0, 1.0) * most;
    ui.grip = {.up = true, .down = true};
  }
  const Box own = upright
                      ? Box{box.left, box.top + start(), box.right, box.top + start() + thumb}
                      : Box{box.left + start(), box.top, box.left + start() + thumb, box.bottom};
  if (!ui.paper)
    ui.paint.box(own.inset(3, 3), touch.hovered || touch.held ? ui.theme.muted : ui.theme.track, 3);
}

/// Numbers keep to the right. Returns whether it had to be cut short.
bool draw_text(Ui& ui, const Box& box, const std::string& text, bool right, TextStyle style,
               Colour colour) {
  const auto bytes = static_cast<std::size_t>(std::max(box.width() / 3, 8.0F));
  const std::string shown = fitted(ui.paint, cut_between_letters(text, bytes), style, box.width());
  ui.paint.text({right ? box.right : box.left, box.centre().y}, shown, colour, style,
                right ? kRight : kLeft);
  return shown != text;
}

void draw_title(Ui& ui, Box box, const RowQuery& query, int j, bool hovered) {
  const OwnColumn& column = *query.columns[j];
  const std::string title = column_title(ui.texts, column);
  const bool sorted = query.columns[j] == query.sorted_by;
  const bool right = column.codes.empty();
  if (hovered) {
    ui.paint.box(box.inset(2, 2), ui.theme.button, 5);
    ui.tip = ui.texts.plain({"rows.sort", {{"name", title}}});
  }
  box = box.inset(kPad, 0);
  const float words = std::min(ui.paint.width(title, kSmall), box.width() - kArrowRoom);
  const Colour ink = sorted ? ui.theme.link : ui.theme.muted;
  draw_text(ui, right ? box.cut_right(words + 1) : box.cut_left(words + 1), title, right, kSmall,
            ink);
  if (!sorted) return;
  const Pixel at{right ? box.right - 7 : box.left + 7, box.centre().y};
  const float tip = query.descending ? 3 : -3;
  const float flip = query.descending ? -4 : 4;
  ui.paint.polygon(std::array{Pixel{at.x, at.y + tip}, Pixel{at.x + flip, at.y - tip},
                              Pixel{at.x - flip, at.y - tip}},
                   ink, true);
}

void append_numbers(std::string& text, std::initializer_list<int> numbers) {
  for (const int number : numbers) text += std::to_string(number) + ' ';
}

}  // namespace

// A screen reader's press on a cell comes as its row and its column.
bool Grid::take_key(const std::string& key, int page) {
  constexpr int kFar = 100'000'000;
  const std::pair<const char*, int> moves[] = {{"ArrowUp", -1},   {"ArrowDown", 1},
                                               {"Home", -kFar},   {"PageDown", page},
                                               {"PageUp", -page}, {"End", kFar}};
  revealing_ = true;
  for (const auto& [name, by] : moves) {
    if (key != name) continue;
    active_row_ = std::max(active_row_ + by, by == -1 ? -1 : 0);
    return false;
  }
  if (key.starts_with("Arrow")) {
    active_column_ += key == "ArrowLeft" ? -1 : 1;
    return false;
  }
  if (key == "Enter") return true;
  char* rest = nullptr;
  active_row_ = static_cast<int>(std::strtol(key.c_str(), &rest, 10));
  active_column_ = static_cast<int>(std::strtol(rest, nullptr, 10));
  return true;
}

Grid::Input Grid::draw(Ui& ui, Box box, const Listing& listing, const Looks& looks) {
  const RowQuery& query = listing.query();
  const std::vector<int>& rows = listing.rows();
  const int columns = count(query.columns);
  float line = ui.row > 30 ? 32 : 25;
  Input input;
  if (columns == 0 || box.height() < line + kBar) return input;
  const Box whole = box;
  Box upright = box.cut_right(kBar);
  box.cut_left(6);

  // The columns scroll until the last is whole.
  const float widest = std::clamp(0.45F * box.width(), 100.0F, 240.0F);
  const auto width = [&](int j) { return width_of(ui, query, j, widest); };
  // The clusters' names are what the table is read by, so they may be wider than other cells.
  const float pinned = width_of(ui, query, 0, std::max(0.45F * box.width(), 130.0F));
  const auto left_for = [&](int last) {
    float room = box.width() - pinned;
    int first = last + 1;
    while (first > 1 && (room -= width(first - 1)) >= 0) --first;
    return std::max(std::min(first, last) - 1, 0);
  };
  const int most_left = left_for(columns - 1);
  const Box across = box.cut_bottom(most_left > 0 ? kBar : 0);
  const int page = std::max(static_cast<int>(box.height() / line) - 1, 1);
  line = std::min(std::floor(box.height() / (page + 1)), line + 4);
  upright = {upright.left, box.top + line, upright.right, box.bottom};
  const int most_top = std::max(count(rows) - page, 0);

  const std::optional<std::string> key = ui.mirror.take(kId);
  bool pressed = key && take_key(*key, page);
  active_row_ = std::clamp(active_row_, -1, count(rows) - 1);
  active_column_ = std::clamp(active_column_, 0, columns - 1);
  if (std::exchange(revealing_, false)) {
    if (active_row_ >= 0) top_ = std::clamp<double>(top_, active_row_ - page + 1, active_row_);
    if (key && active_column_ > 0)
      left_ = std::clamp<double>(left_, left_for(active_column_), active_column_ - 1);
  }
  const Touch touch = ui.touch(kId, box);
  const ImGuiIO& io = ImGui::GetIO();
  if (most_top + most_left > 0) ui.scrollers.push_back(whole);
  if (whole.holds(touch.at) && ImGui::IsWindowHovered()) {
    top_ -= 100 * io.MouseWheel / line;
    left_ -= io.MouseWheelH;
  }
  if (touch.held && ui.finger) {
    ui.grip = {.up = top_ < most_top, .down = top_ > 0};
    if (ui.heading == Heading::upright) top_ -= io.MouseDelta.y / line;
    if (ui.heading == Heading::sideways) left_ -= io.MouseDelta.x / 70;
  }
  top_ = std::clamp<double>(top_, 0, most_top);
  left_ = std::clamp<double>(left_, 0, most_left);
  draw_bar(ui, upright, page, most_top, top_, grasp_);
  draw_bar(ui, across, columns - 1 - most_left, most_left, left_, grasp_);
  const auto top = static_cast<int>(std::lround(top_));

  std::vector<Slot> slots{{0, box.left, pinned}};
  const auto end = [&] { return slots.back().left + slots.back().width; };
  for (int j = 1 + static_cast<int>(std::lround(left_)); j < columns && end() < box.right; ++j)
    slots.push_back({j, end(), width(j)});
  // Part of a number would pass for another number, so a last column is cut short only if it is
  // text.
  if (count(slots) > 2 && end() > box.right) {
    Slot& last = slots.back();
    last.width = box.right - last.left;
    if (query.columns[last.column]->codes.empty() || last.width < 70) slots.pop_back();
  }
  const float spare = std::clamp(std::floor((box.right - end()) / count(slots)), 0.0F, 90.0F);
  for (int i = 0; i < count(slots); ++i) slots[i].left += i * spare, slots[i].width += spare;

  const int shown = std::min(page, count(rows) - top);
  const bool keyed = ui.mirror.focus == kId;
  if (ui.mirror.focus_moved && keyed && !key && active_row_ >= 0)
    active_row_ = std::clamp(active_row_, top, top + std::max(shown - 1, 0));
  if (keyed && active_row_ >= 0) input.pointed_row = rows[active_row_];
  // What web/element/grid.ts reads.
  Mirror::Node node{.id = kId,
                    .kind = "grid",
                    .label = ui.texts["rows.grid"],
                    .box = box,
                    .position = 1.0 * count(slots)};
  std::string ringed;
  ui.paint.push_clip(box);
  for (int i = -1; i < shown; ++i) {
    const int place = i < 0 ? -1 : top + i;
    const int row = i < 0 ? -1 : rows[place];
    const Box strip{box.left, box.top + (i + 1) * line, box.right, box.top + (i + 2) * line};
    const bool under = touch.hovered && strip.holds(touch.at);
    const bool is_ringed = std::ranges::count(looks.ringed, row) > 0;
    if (under && row >= 0 && !ui.finger) input.pointed_row = row;
    if (is_ringed) append_numbers(ringed, {place});
    if (row >= 0 && (is_ringed || (under && !ui.finger) || row == looks.hovered))
      ui.paint.box(strip, is_ringed ? ui.theme.accent_soft : ui.theme.button, 4);
    ui.paint.box({strip.left + kPad, strip.bottom - 1, strip.right - kPad, strip.bottom},
                 faded(ui.theme.line, i < 0 ? 1 : 0.6), 0);
    for (const Slot& slot : slots) {
      const OwnColumn& column = *query.columns[slot.column];
      const Box cell{slot.left, strip.top, slot.left + slot.width, strip.bottom};
      const bool hovered = under && cell.holds(touch.at);
      if (hovered) ui.cursor = "pointer";
      if (hovered && touch.clicked && ui.heading == Heading::nowhere)
        pressed = true, active_row_ = place, active_column_ = slot.column;
      const std::string& text = node.options.emplace_back(
          row < 0 ? column_title(ui.texts, column)
                  : cut_between_letters(shown_cell(column, row), kLongestCell));
      if (keyed && place == active_row_ && slot.column == active_column_)
        ui.paint.card(cell.inset(1, 1), ui.theme.accent_soft, ui.theme.link, 4);
      if (row < 0) {
        draw_title(ui, cell, query, slot.column, hovered && !ui.finger);
        continue;
      }
      Box words = cell.inset(kPad, 0);
      if (const Colour dot = slot.column == 0 ? looks.dot(row) : 0; dot != 0)
        ui.paint.disc({words.cut_left(kDotRoom).left + 4.5F, cell.centre().y}, 4.5F, dot);
      if (draw_text(ui, words, text, column.codes.empty(), kCell, ui.theme.text) && hovered)
        ui.tip = text;
    }
  }
  ui.paint.pop_clip();

  const auto sorted = std::ranges::find(query.columns, query.sorted_by) - query.columns.begin();
  append_numbers(node.value,
                 {count(rows), columns, top, active_row_, active_column_, static_cast<int>(sorted),
                  query.descending ? 1 : 0, static_cast<int>(1000 * line / box.height())});
  for (const Slot& slot : slots)
    append_numbers(node.value, {slot.column, static_cast<int>(1000 * slot.width / box.width())});
  node.value += ringed;
  ui.expose(std::move(node));
  if (pressed && active_row_ < 0) input.pressed_column = active_column_;
  if (pressed && active_row_ >= 0) input.pressed_row = rows[active_row_];
  return input;
}

}  // namespace cp::inline features
