#include "data/reading/read_cells.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/message.hpp"
#include "data/reading/columns.hpp"
#include "data/reading/kilometres.hpp"

namespace cp {
namespace {

constexpr int kMostClasses = 1000;
/// Names are copied whenever a scene is saved.
constexpr int kMostNames = 100'000;
constexpr double kMostCells = 25e6;

[[noreturn]] void refuse(const char* key, Record values = {}) {
  throw Error(Error::kInvalidData, {key, std::move(values)});
}

char letter_of(const Value& option) {
  return option.is_text() && !option.text().empty() ? option.text()[0] : '\0';
}

/// Short enough to show, and cut between letters.
std::string excerpt(std::string_view cell) {
  std::size_t end = 40;
  if (cell.size() <= end) return cell_text(cell);
  while (end > 0 && (static_cast<unsigned char>(cell[end]) & 0xC0U) == 0x80) --end;
  return cell_text(cell.substr(0, end)) + "…";
}

double median_of(std::vector<double> values) {
  std::erase_if(values, [](double x) { return std::isnan(x); });
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

class TableReader {
 public:
  TableReader(std::string_view cells, const Record& options) : grid_(cells), options_(options) {}

  Record read() {
    try {
      survey();
      choose_roles();
      describe_columns();
      pick_rows();
      read_features();
      read_labels();
      read_names();
    } catch (const Error& error) {
      result_.set("problem", Record{{"key", error.message.key}, {"values", error.message.values}});
    }
    result_.set("notes", notes_);
    return result_;
  }

 private:
  void note(const char* key, Record values) {
    notes_.emplace_back(Record{{"key", key}, {"values", std::move(values)}});
  }

  std::vector<int> with_role(ColumnRole role) const {
    std::vector<int> found;
    for (int j = 0; j < count(columns_); ++j) {
      if (columns_[j].role == role) found.push_back(j);
    }
    return found;
  }

  void survey() {
    if (grid_.lines() == 0) refuse("table.error.empty");
    const Value& header = options_["header"];
    outline_ = find_outline(grid_, header.is_none() ? std::nullopt : std::optional(header.flag()));
    if (outline_.first >= outline_.end) refuse("table.error.no_rows");
    if (1.0 * outline_.columns() * (outline_.end - outline_.first) > kMostCells)
      refuse("table.error.cells", {{"limit", kMostCells}});
    columns_ = read_columns(grid_, outline_, letter_of(options_["separator"]),
                            letter_of(options_["decimal"]));
    suggest_roles(grid_, outline_, columns_);
    std::map<std::string_view, int> uses;
    for (int j = 0; j < count(columns_); ++j) {
      std::string& title = columns_[j].title;
      const int use = ++uses[outline_.titles[j]];
      if (title.empty()) {
        title = 'x' + std::to_string(j);
      } else if (use > 1) {
        title += '.' + std::to_string(use - 1);
      }
    }
    const int above = outline_.first - (outline_.has_header ? 1 : 0);
    if (above > 0) note("table.note.above", {{"lines", above}});
    if (outline_.end < grid_.lines()) {
      note("table.note.below", {{"lines", grid_.lines() - outline_.end}});
    }
  }

  /// There is one label and one name at most: the last that was chosen.
  void choose_roles() {
    if (options_["roles"].is_none()) return;
    for (const auto& [title, word] : options_["roles"].record()) {
      const auto column = std::ranges::find(columns_, title, &FileColumn::title);
      if (column == columns_.end()) refuse("table.error.column", {{"column", title}});
      const auto role = static_cast<ColumnRole>(std::ranges::find(kColumnRoles, word.text()) -
                                                kColumnRoles.begin());
      if (role == ColumnRole::label || role == ColumnRole::name) {
        for (const int j : with_role(role)) columns_[j].role = ColumnRole::ignored;
      }
      column->role = std::min(role, ColumnRole::ignored);
    }
  }

  void describe_columns() {
    Value::List described;
    std::string decimal = ".";
    bool guessed = false;
    for (int j = 0; j < count(columns_); ++j) {
      const FileColumn& column = columns_[j];
      std::string sample;
      for (int line = outline_.first; line < std::min(outline_.end, outline_.first + 4); ++line)
        sample += (line > outline_.first ? "  ·  " : "") + excerpt(grid_.cell(line, j));
      const bool ignored = column.role == ColumnRole::ignored;
      described.emplace_back(
          Record{{"title", column.title},
                 {"heading", outline_.has_header ? outline_.titles[j] : column.title},
                 {"role", kColumnRoles[std::min(static_cast<int>(column.role), 3)]},
                 {"reason", ignored ? column.reason : ""},
                 {"sample", sample}});
      if (ignored && column.reason == "id") note("table.note.id", {{"column", column.title}});
      if (ignored && column.reason == "gaps") note("table.note.gaps", {{"column", column.title}});
      if (column.role != ColumnRole::feature) continue;
      if (column.decimal == ',') decimal = ",";
      if (column.guessed && !std::exchange(guessed, true)) note_guess(j);
    }
    result_.merge({{"described", described},
                   {"header", outline_.has_header},
                   {"first", outline_.first},
                   {"decimal", decimal},
                   {"doubtful", guessed},
                   {"places", places().size() == 2}});
  }

  void note_guess(int j) {
    for (int line = outline_.first; line < outline_.end; ++line) {
      const CellNumber number = read_number(grid_.cell(line, j), columns_[j].decimal);
      if (number.spelling < Spelling::doubtful_point) continue;
      note("table.note.decimal", {{"column", columns_[j].title},
                                  {"cell", excerpt(grid_.cell(line, j))},
                                  {"value", number.value}});
      return;
    }
  }

  /// The features that are latitude and longitude, of those that there are.
  std::vector<int> places() const {
    std::vector<int> found;
    for (const char* words : {"|lat|latitude|위도|", "|lon|lng|long|longitude|경도|"}) {
      for (const int j : with_role(ColumnRole::feature)) {
        std::string_view title = columns_[j].title;
        const std::string_view front = title.substr(0, title.find_first_of(" _(.["));
        if (!is_among(front, words) &&
            !is_among(title.substr(title.find_last_of(" _.") + 1), words))
          continue;
        found.push_back(j);
        break;
      }
    }
    return found;
  }

  /// A place is never made up, and neither is a whole row.
  void pick_rows() {
    features_ = with_role(ColumnRole::feature);
    if (features_.empty()) refuse("table.error.no_features");
    for (const int j : features_) {
      if (columns_[j].numbers() == 0)
        refuse("table.error.no_numbers", {{"column", columns_[j].title}});
    }
    if (options_["kilometres"].flag()) places_ = places();
    if (options_["kilometres"].flag() && places_.size() != 2) refuse("table.error.no_places");
    const bool fill = options_["missing"].is("fill");
    const int lines = outline_.end - outline_.first;
    std::vector<int> gaps(lines);
    for (const int j : features_) {
      const int weight = std::ranges::count(places_, j) > 0 ? count(features_) : 1;
      for (int i = 0; i < lines; ++i) gaps[i] += std::isnan(columns_[j].values[i]) ? weight : 0;
    }
    int overflowing = 0;
    int filled = 0;
    int first_gap = -1;
    for (int i = 0; i < lines; ++i) {
      if (gaps[i] == 0 || (fill && gaps[i] < count(features_))) {
        rows_.push_back(i);
        filled += gaps[i];
      } else if (outline_.overflows(grid_, outline_.first + i)) {
        ++overflowing;
      } else if (first_gap < 0) {
        first_gap = i;
      }
    }
    const int dropped = lines - count(rows_);
    result_.merge({{"dropped", dropped}, {"gaps", filled > 0 || first_gap >= 0}});
    if (first_gap >= 0) {
      const int j = *std::ranges::find_if(
          features_, [&](int each) { return std::isnan(columns_[each].values[first_gap]); });
      note("table.note.dropped", {{"rows", dropped - overflowing},
                                  {"row", first_gap + 1},
                                  {"column", columns_[j].title},
                                  {"cell", excerpt(grid_.cell(outline_.first + first_gap, j))}});
    }
    if (overflowing > 0) note("table.note.overflow", {{"rows", overflowing}});
    if (filled > 0) note("table.note.filled", {{"cells", filled}});
    if (rows_.empty()) refuse("table.error.all_dropped");
  }

  Matrix gather(const std::vector<int>& wanted) const {
    Matrix X(count(rows_), count(wanted));
    for (int j = 0; j < X.cols; ++j) {
      const std::vector<double>& values = columns_[wanted[j]].values;
      std::optional<double> median;
      for (int i = 0; i < X.rows; ++i) {
        const double value = values[rows_[i]];
        if (std::isnan(value) && !median) median = median_of(values);
        X(i, j) = std::isnan(value) ? median.value_or(value) : value;
      }
    }
    return X;
  }

  Matrix read_places() const {
    const Matrix degrees = gather(places_);
    for (int i = 0; i < degrees.rows; ++i) {
      for (const int j : {0, 1}) {
        if (std::abs(degrees(i, j)) <= (j == 0 ? 90 : 360)) continue;
        refuse("table.error.degrees", {{"column", columns_[places_[j]].title},
                                       {"row", rows_[i] + 1},
                                       {"value", degrees(i, j)}});
      }
    }
    return in_kilometres(degrees);
  }

  void read_features() {
    for (const int j : places_) std::erase(features_, j);
    Matrix X = gather(features_);
    Value::List titles;
    if (!places_.empty()) {
      const Matrix places = read_places();
      Matrix both(X.rows, places.cols + X.cols);
      for (int i = 0; i < X.rows; ++i)
        std::copy_n(X.row(i), X.cols, std::copy_n(places.row(i), places.cols, both.row(i)));
      X = std::move(both);
      titles = {"east_km", "north_km", "up_km"};
      titles.resize(places.cols);
      note("table.note.kilometres", {});
    }
    for (const int j : features_) titles.emplace_back(columns_[j].title);
    std::vector<int> lines = rows_;
    for (int& line : lines) line += outline_.first;
    result_.merge({{"columns", titles}, {"X", std::move(X)}, {"lines", std::move(lines)}});
  }

  /// Classes are numbered in the order of their values, or else of their text.
  void read_labels() {
    for (const int j : with_role(ColumnRole::label)) {
      const FileColumn& column = columns_[j];
      const bool numeric = std::ranges::none_of(rows_, [&](int i) {
        return std::isnan(column.values[i]) &&
               read_number(grid_.cell(outline_.first + i, j)).spelling == Spelling::text;
      });
      using Key = std::pair<double, std::string_view>;
      const auto key_of = [&](int i) -> std::optional<Key> {
        const std::string_view cell = grid_.cell(outline_.first + i, j);
        // "None" and "NA" may well name a class.
        if (numeric ? std::isnan(column.values[i]) : cell.empty()) return std::nullopt;
        return numeric ? Key(column.values[i], "") : Key(0, cell);
      };
      std::map<Key, int> codes;
      for (const int i : rows_) {
        if (const auto key = key_of(i)) codes.try_emplace(*key, 0);
        if (count(codes) > kMostClasses)
          refuse("table.error.classes", {{"column", column.title}, {"limit", kMostClasses}});
      }
      Value::List classes;
      for (auto& [key, code] : codes) {
        code = count(classes);
        classes.push_back(numeric ? Value(key.first) : Value(cell_text(key.second)));
      }
      std::vector<int> y;
      y.reserve(rows_.size());
      for (const int i : rows_) {
        const auto key = key_of(i);
        y.push_back(key ? codes[*key] : -1);
      }
      result_.merge({{"y", std::move(y)}, {"classes", classes}});
    }
  }

  void read_names() {
    if (count(rows_) > kMostNames) return;
    for (const int j : with_role(ColumnRole::name)) {
      Value::List names;
      for (const int i : rows_) names.emplace_back(excerpt(grid_.cell(outline_.first + i, j)));
      result_.set("names", std::move(names));
    }
  }

  CellGrid grid_;
  const Record& options_;
  TableOutline outline_;
  std::vector<FileColumn> columns_;
  std::vector<int> features_;
  std::vector<int> places_;
  /// The lines that become points, counted from the first of the body.
  std::vector<int> rows_;
  Value::List notes_;
  Record result_;
};

}  // namespace

Record read_cells(std::string_view cells, const Record& options) {
  return TableReader(cells, options).read();
}

}  // namespace cp
