#include "data/reading/roles.hpp"

#include <algorithm>
#include <cmath>

namespace cp {
namespace {

constexpr int kMostClasses = 100;
constexpr std::string_view kLabelTitles =
    "|label|labels|class|classes|target|species|variety|category|cluster|group|digit|레이블|라벨|"
    "클래스|품종|종|분류|군집|그룹|정답|";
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
  return column.coded || is_id_title(column.title) || (leading && untitled) ||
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

}  // namespace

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

std::vector<int> find_places(const std::vector<FileColumn>& columns) {
  std::vector<int> found;
  for (const char* words : {"|lat|latitude|위도|", "|lon|lng|long|longitude|경도|"}) {
    const auto place = std::ranges::find_if(columns, [&](const FileColumn& column) {
      const std::string_view title = column.title;
      return column.role == ColumnRole::feature &&
             (is_among(title.substr(0, title.find_first_of(" _(.[")), words) ||
              is_among(title.substr(title.find_last_of(" _.") + 1), words));
    });
    if (place != columns.end()) found.push_back(static_cast<int>(place - columns.begin()));
  }
  return found;
}

}  // namespace cp
