#include "data/reading/columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cp {
namespace {

constexpr int kMostClasses = 100;
constexpr std::string_view kLabelTitles =
    "|label|labels|class|classes|target|species|variety|category|cluster|group|digit|레이블|라벨|"
    "클래스|"
    "품종|종|분류|군집|그룹|정답|";
constexpr std::string_view kIdWords =
    "|id|idx|index|no|nr|#|key|code|zip|zipcode|postcode|phone|row|rowid|serial|unnamed|customerid|"
    "userid|순번|연번|학번|사번|";

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Such as "id", "Unnamed: 0", "customer_id", "PassengerId" or "고객번호".
bool is_id_title(std::string_view title) {
  if (title.ends_with('.')) title.remove_suffix(1);
  if (title.starts_with("Unnamed: ") || title.ends_with("번호") || title.ends_with("코드"))
    return true;
  if (title.size() > 2 && (title.ends_with("Id") || title.ends_with("ID")) &&
      !(title[title.size() - 3] >= 'A' && title[title.size() - 3] <= 'Z'))
    return true;
  if (is_among(title.substr(0, 2), "|id|") && (title.size() == 2 || !is_letter(title[2])))
    return true;
  // "Body mass index" is a measurement, and "row" or "key" end many names.
  const std::size_t gap = title.find_last_of(" _-.");
  return gap == std::string_view::npos ? is_among(title, kIdWords)
                                       : is_among(title.substr(gap + 1), "|id|no|nr|code|");
}

/// Whether it goes 0, 1, 2 or 1, 2, 3.
bool counts_rows(const std::vector<double>& values) {
  double next = -1;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    if (next < 0 ? value != 0 && value != 1 : value != next) return false;
    next = value + 1;
  }
  return next >= 10;
}

bool is_identifier(const FileColumn& column, bool leading, bool untitled, int numeric_columns) {
  if (std::ranges::any_of(column.values, [](double x) { return x > std::floor(x); })) return false;
  return is_id_title(column.title) || (leading && untitled) ||
         (leading && numeric_columns > 2 && counts_rows(column.values));
}

/// Counts no further than `kMostClasses` + 1.
int distinct_cells(const CellGrid& grid, const TableOutline& outline, int column) {
  std::vector<std::string_view> seen;
  const int end = std::min(outline.end, outline.first + 20'000);
  for (int line = outline.first; line < end && count(seen) <= kMostClasses; ++line) {
    const std::string_view cell = grid.cell(line, column);
    if (!cell.empty() && std::ranges::find(seen, cell) == seen.end()) seen.push_back(cell);
  }
  return count(seen);
}

/// A column's own cells decide, then the other columns', then the habits that go with the
/// separator.
void settle_decimal(FileColumn& column, int commas_in_file, char separator) {
  const int own = column.cells(Spelling::comma) - column.cells(Spelling::point);
  const bool doubtful_commas = column.cells(Spelling::doubtful_comma) > 0;
  const bool doubtful_points = column.cells(Spelling::doubtful_point) > 0;
  if (separator == 0 && doubtful_points) return;
  const int evidence = own != 0 ? own : commas_in_file;
  column.decimal =
      evidence > 0 || (evidence == 0 && separator == ';' && doubtful_commas) ? ',' : '.';
  column.guessed = evidence == 0 && (doubtful_commas || (doubtful_points && separator == ';'));
}

}  // namespace

std::vector<FileColumn> read_columns(const CellGrid& grid, const TableOutline& outline,
                                     char separator, char decimal) {
  constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
  std::vector<FileColumn> columns(outline.columns());
  for (int j = 0; j < count(columns); ++j) {
    columns[j].title = outline.titles[j];
    columns[j].values.reserve(outline.end - outline.first);
  }
  for (int line = outline.first; line < outline.end; ++line) {
    const bool overflows = outline.overflows(grid, line);
    for (int j = 0; j < count(columns); ++j) {
      const CellNumber number = overflows ? CellNumber{} : read_number(grid.cell(line, j));
      ++columns[j].spellings[static_cast<int>(number.spelling)];
      columns[j].values.push_back(number.is_number() ? number.value : kNone);
    }
  }
  int commas = 0;
  for (const FileColumn& column : columns) {
    if (column.numbers() >= column.cells(Spelling::text))
      commas += column.cells(Spelling::comma) - column.cells(Spelling::point);
  }
  for (int j = 0; j < count(columns); ++j) {
    FileColumn& column = columns[j];
    if (decimal != 0) {
      column.decimal = decimal;
    } else {
      settle_decimal(column, commas, separator);
    }
    for (int i = 0; column.decimal == ',' && i < count(column.values); ++i) {
      if (std::isnan(column.values[i])) continue;
      const CellNumber number = read_number(grid.cell(outline.first + i, j), ',');
      column.values[i] = number.is_number() ? number.value : kNone;
    }
  }
  return columns;
}

void suggest_roles(const CellGrid& grid, const TableOutline& outline,
                   std::vector<FileColumn>& columns) {
  const auto is_numeric = [](const FileColumn& column) {
    // More than a few slips make it a column of codes, some of which happen to be all digits.
    const int slips = std::min(column.numbers(), std::max(5, column.numbers() / 10));
    return column.numbers() > 0 && column.cells(Spelling::text) <= slips;
  };
  const auto is_empty = [](const FileColumn& column) {
    return column.cells(Spelling::missing) == count(column.values);
  };
  const auto numeric = static_cast<int>(std::ranges::count_if(columns, is_numeric));
  const auto leading = std::ranges::find_if_not(columns, is_empty) - columns.begin();
  int fullest = 0;
  for (const FileColumn& column : columns) fullest = std::max(fullest, column.numbers());

  int features = 0;
  int titled_label = -1;
  int text_label = -1;
  int name = -1;
  for (int j = 0; j < count(columns); ++j) {
    FileColumn& column = columns[j];
    const bool titled = is_among(column.title, kLabelTitles);
    const int distinct = titled || !is_numeric(column) ? distinct_cells(grid, outline, j) : 0;
    const int texts = column.cells(Spelling::text);
    if (is_empty(column)) {
      column.reason = "empty";
    } else if (titled && titled_label < 0 && distinct <= kMostClasses &&
               numeric > (is_numeric(column) ? 1 : 0)) {
      titled_label = j;
    } else if (!is_numeric(column)) {
      column.reason = "text";
      if (distinct > kMostClasses || 3 * distinct > 2 * texts) {
        if (name < 0 && 2 * texts > fullest) name = j;
      } else if (distinct > 1 && 2 * texts > fullest) {
        text_label = j;
      }
    } else if (is_identifier(column, j == leading, outline.has_header && column.title.empty(),
                             numeric)) {
      column.reason = "id";
    } else if (2 * column.numbers() < fullest) {
      column.reason = "gaps";
    } else {
      column.role = ColumnRole::feature;
      ++features;
    }
  }
  const int label = titled_label >= 0 ? titled_label : text_label;
  if (label >= 0) columns[label].role = ColumnRole::label;
  if (name >= 0) columns[name].role = ColumnRole::name;
  for (FileColumn& column : columns) {
    if (features == 0 && column.reason == "gaps") column.role = ColumnRole::feature;
  }
}

}  // namespace cp
