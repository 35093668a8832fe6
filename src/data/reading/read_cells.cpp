#include "data/reading/read_cells.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/message.hpp"
#include "data/reading/classes.hpp"
#include "data/reading/columns.hpp"
#include "data/reading/kilometres.hpp"
#include "data/reading/roles.hpp"

namespace cp {
namespace {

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

class TableReader {
 public:
  TableReader(std::string_view cells, const Record& options) : grid_(cells), options_(options) {}

  Record read() {
    try {
      survey();
      choose_roles();
      describe_columns();
      pick_rows();
      find_wild_rows();
      read_features();
      for (const int j : with_role(ColumnRole::label))
        result_.merge(read_classes(grid_, outline_.first, rows_, j, columns_[j]));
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
    make_titles_unique(columns_);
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

  /// A column's first few cells that are not empty.
  std::string sample_of(int j) const {
    std::string sample;
    for (int line = outline_.first, taken = 0; line < outline_.end && taken < 4; ++line) {
      const std::string_view cell = grid_.cell(line, j);
      if (!cell.empty()) sample += (taken++ > 0 ? "  ·  " : "") + excerpt(cell);
    }
    return sample;
  }

  void describe_columns() {
    Value::List described;
    std::string decimal = ".";
    std::string marks;
    bool guessed = false;
    for (int j = 0; j < count(columns_); ++j) {
      const FileColumn& column = columns_[j];
      marks += column.coded ? ' ' : column.decimal;
      const bool ignored = column.role == ColumnRole::ignored;
      described.emplace_back(
          Record{{"title", column.title},
                 {"heading", outline_.has_header ? outline_.titles[j] : column.title},
                 {"role", kColumnRoles[static_cast<int>(column.role)]},
                 {"reason", ignored ? column.reason : ""},
                 {"sample", sample_of(j)}});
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
                   {"marks", marks},
                   {"doubtful", guessed},
                   {"places", find_places(columns_).size() == 2}});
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

  /// Tells of several rows, and shows one cell of them.
  void note_rows(const char* key, int rows, int i, int j) {
    note(key, {{"rows", rows},
               {"row", i + 1},
               {"column", columns_[j].title},
               {"cell", excerpt(grid_.cell(outline_.first + i, j))}});
  }

  /// A place is never made up, and neither is a whole row.
  void pick_rows() {
    features_ = with_role(ColumnRole::feature);
    if (features_.empty()) refuse("table.error.no_features");
    for (const int j : features_) {
      if (columns_[j].numbers() == 0)
        refuse("table.error.no_numbers", {{"column", columns_[j].title}});
    }
    if (options_["kilometres"].flag()) places_ = find_places(columns_);
    if (options_["kilometres"].flag() && places_.size() != 2) refuse("table.error.no_places");
    const bool fill = options_["missing"].is("fill");
    const int lines = outline_.end - outline_.first;
    std::vector<int> gaps(lines);
    for (const int j : features_) {
      const int weight = std::ranges::count(places_, j) > 0 ? count(features_) : 1;
      for (int i = 0; i < lines; ++i) gaps[i] += std::isnan(columns_[j].values[i]) ? weight : 0;
    }
    int overflowing = 0;
    int subtotals = 0;
    int filled = 0;
    int first_gap = -1;
    for (int i = 0; i < lines; ++i) {
      if (gaps[i] == 0 || (fill && gaps[i] < count(features_))) {
        rows_.push_back(i);
        filled += gaps[i];
      } else if (outline_.overflows(grid_, outline_.first + i)) {
        ++overflowing;
      } else if (is_subtotal(grid_, outline_.first + i)) {
        ++subtotals;
      } else if (first_gap < 0) {
        first_gap = i;
      }
    }
    const int dropped = lines - count(rows_);
    result_.set("gaps", filled > 0 || first_gap >= 0);
    if (first_gap >= 0) {
      const int j = *std::ranges::find_if(
          features_, [&](int each) { return std::isnan(columns_[each].values[first_gap]); });
      const bool blank = grid_.cell(outline_.first + first_gap, j).empty();
      note_rows(blank ? "table.note.blank" : "table.note.dropped",
                dropped - overflowing - subtotals, first_gap, j);
    }
    if (overflowing > 0) note("table.note.overflow", {{"rows", overflowing}});
    if (subtotals > 0) note("table.note.subtotals", {{"rows", subtotals}});
    if (filled > 0) note("table.note.filled", {{"cells", filled}});
    if (rows_.empty()) refuse("table.error.all_dropped");
  }

  void find_wild_rows() {
    // For each line, a column in which it is wild.
    std::vector<int> wild_in(outline_.end - outline_.first, -1);
    for (const int j : features_) {
      const auto [low, high] = tame_range(columns_[j]);
      for (const int i : rows_) {
        if (columns_[j].values[i] < low || columns_[j].values[i] > high) wild_in[i] = j;
      }
    }
    const auto is_wild = [&](int i) { return wild_in[i] >= 0; };
    const auto wild = static_cast<int>(std::ranges::count_if(rows_, is_wild));
    result_.set("wild", wild > 0);
    if (wild == 0) return;
    const bool drop = options_["wild"].is("drop");
    const int first = *std::ranges::find_if(rows_, is_wild);
    note_rows(drop ? "table.note.wild_dropped" : "table.note.wild", wild, first, wild_in[first]);
    if (drop) std::erase_if(rows_, is_wild);
    if (rows_.empty()) refuse("table.error.all_wild");
  }

  Matrix gather(const std::vector<int>& wanted) const {
    Matrix X(count(rows_), count(wanted));
    for (int j = 0; j < X.cols; ++j) {
      const std::vector<double>& values = columns_[wanted[j]].values;
      std::optional<double> median;
      for (int i = 0; i < X.rows; ++i) {
        const double value = values[rows_[i]];
        if (std::isnan(value) && !median) median = median_of(columns_[wanted[j]]);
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
    result_.merge({{"dropped", outline_.end - outline_.first - count(rows_)},
                   {"columns", titles},
                   {"X", std::move(X)},
                   {"lines", std::move(lines)}});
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
