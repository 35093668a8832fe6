#include "data/reading/columns/own_columns.hpp"

#include <algorithm>
#include <cmath>

#include "data/reading/cells/dates.hpp"
#include "data/reading/cells/words.hpp"
#include "data/reading/features/categories.hpp"
#include "protocol/own_columns.hpp"

namespace cp {
namespace {

bool in_body(const TableBody& body, int row) {
  return row >= 0 && row < count(body.fates);
}

std::vector<double> numbers_of(const TableBody& body, const std::vector<double>& values,
                               std::span<const int> rows) {
  std::vector<double> numbers(rows.size());
  for (int i = 0; i < count(rows); ++i) numbers[i] = in_body(body, rows[i]) ? values[rows[i]] : NAN;
  return numbers;
}

void read_texts(const TableBody& body, int j, std::span<const int> rows, OwnColumn& own) {
  own.codes.reserve(rows.size());
  for (const int row : rows) {
    const std::string_view cell = in_body(body, row) ? body.cell(row, j) : "";
    own.codes.push_back(cell.empty() ? -1 : own.add_text(cell_text(cell)));
  }
}

void read_values(const TableBody& body, int j, const FileColumn& column, std::span<const int> rows,
                 OwnColumn& own) {
  const Categories categories = read_categories(body, j, column, is_numbered(column));
  for (const std::string& value : categories.values) own.add_text(value);
  own.codes.reserve(rows.size());
  for (const int row : rows) own.codes.push_back(in_body(body, row) ? categories.codes[row] : -1);
}

/// Since 1970, but bare years stay years. Empty if none can be read.
std::vector<double> days_of(const TableBody& body, const FileColumn& column,
                            std::span<const int> rows) {
  const bool counted = column.seconds.empty();
  std::vector<double> days = numbers_of(body, counted ? column.values : column.seconds, rows);
  for (double& x : days) x = counted ? counted_days(x) : x / kDaySeconds;
  if (std::ranges::all_of(days, [](double x) { return std::isnan(x); })) days.clear();
  return days;
}

/// The first column of `X` from `from` on that holds its very numbers, or -1.
int same_column(const FileColumn& column, const Matrix& X, std::span<const int> rows, int from) {
  for (int j = from; j < X.cols; ++j) {
    int i = 0;
    while (i < X.rows && X(i, j) == column.values[rows[i]]) ++i;
    if (i == X.rows) return j;
  }
  return -1;
}

}  // namespace

Value own_columns(const TableBody& body, const std::vector<FileColumn>& columns,
                  std::span<const int> rows, const Matrix& X, std::span<const int> point_rows) {
  const bool of_points = std::ranges::equal(rows, point_rows);
  Value::List list;
  int next_feature = 0;
  for (int j = 0; j < count(columns); ++j) {
    const FileColumn& column = columns[j];
    if (column.kind == Column::Kind::vector) continue;
    const bool feature = column.role == ColumnRole::feature;
    const bool measured = column.kind == Column::Kind::number || column.kind == Column::Kind::place;
    const int same_as = feature && measured ? same_column(column, X, point_rows, next_feature) : -1;
    next_feature = std::max(next_feature, same_as + 1);
    OwnColumn own;
    if (column.kind == Column::Kind::category) {
      read_values(body, j, column, rows, own);
    } else if (!measured) {
      read_texts(body, j, rows, own);
    }
    const bool numbered = column.kind == Column::Kind::id && column.is_numeric();
    if (numbered || (measured && (same_as < 0 || !of_points)))
      own.numbers = numbers_of(body, column.values, rows);
    if (column.kind == Column::Kind::date) own.numbers = days_of(body, column, rows);
    list.emplace_back(Record{{"name", column.title},
                             {"kind", kColumnKindNames[static_cast<int>(column.kind)]},
                             {"unit", column.unit},
                             {"feature", feature},
                             {"same_as", same_as},
                             {"numbers", std::move(own.numbers)},
                             {"codes", std::move(own.codes)},
                             {"letters", std::move(own.letters)},
                             {"ends", std::move(own.ends)}});
  }
  return list;
}

}  // namespace cp
