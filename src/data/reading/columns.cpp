#include "data/reading/columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

namespace cp {
namespace {

bool has_only_digits(std::string_view cell) {
  return std::ranges::all_of(cell, [](char c) { return c >= '0' && c <= '9'; });
}

/// Months, hours and the like are padded to two digits, and are quantities.
bool is_code(std::string_view cell) {
  return (cell.size() > 15 || (cell.size() > 3 && cell[0] == '0')) && has_only_digits(cell);
}

std::vector<double> numbers_of(const FileColumn& column) {
  std::vector<double> numbers = column.values;
  std::erase_if(numbers, [](double x) { return std::isnan(x); });
  return numbers;
}

double at_rank(std::vector<double>& numbers, int rank) {
  std::ranges::nth_element(numbers, numbers.begin() + rank);
  return numbers[rank];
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
  std::vector<int> codes(columns.size());
  for (int line = outline.first; line < outline.end; ++line) {
    const bool unusable = outline.overflows(grid, line) || is_subtotal(grid, line);
    for (int j = 0; j < count(columns); ++j) {
      const std::string_view cell = unusable ? "" : grid.cell(line, j);
      const CellNumber number = read_number(cell);
      codes[j] += is_code(cell) ? 1 : 0;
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
    // One among many is a slip, or a wild value.
    column.coded = 50 * codes[j] > std::max(column.numbers(), 50) &&
                   column.numbers() == column.cells(Spelling::plain);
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

void make_titles_unique(std::vector<FileColumn>& columns) {
  // The titles in the file are spoken for, even those further on.
  std::map<std::string, int> uses;
  for (const FileColumn& column : columns) uses[column.title] = 0;
  for (int j = 0; j < count(columns); ++j) {
    std::string& title = columns[j].title;
    if (!title.empty() && uses[title]++ == 0) continue;
    const std::string stem = title.empty() ? 'x' + std::to_string(j) : title;
    int repeat = std::max(uses[title] - 1, 1);
    for (title = stem; !uses.try_emplace(title, 1).second;)
      title = stem + '.' + std::to_string(repeat++);
  }
}

double median_of(const FileColumn& column) {
  std::vector<double> numbers = numbers_of(column);
  const double lower = at_rank(numbers, (count(numbers) - 1) / 2);
  return std::midpoint(lower, at_rank(numbers, count(numbers) / 2));
}

std::pair<double, double> tame_range(const FileColumn& column) {
  constexpr double kAny = std::numeric_limits<double>::infinity();
  std::vector<double> numbers = numbers_of(column);
  if (count(numbers) < 20) return {-kAny, kAny};
  const int tail = (count(numbers) + 99) / 100;
  const double low = at_rank(numbers, tail);
  const double high = at_rank(numbers, count(numbers) - 1 - tail);
  // Where nearly all are the same, the others are what the column is there to tell.
  const double reach = high > low ? 5 * (high - low) : kAny;
  return {low - reach, high + reach};
}

}  // namespace cp
