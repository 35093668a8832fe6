#include "data/reading/own_columns.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "data/reading/words.hpp"
#include "protocol/own_columns.hpp"

namespace cp {
namespace {

bool in_body(const TableBody& body, int row) {
  return row >= 0 && row < count(body.fates);
}

std::vector<double> numbers_of(const TableBody& body, const FileColumn& column,
                               std::span<const int> rows) {
  std::vector<double> numbers(rows.size());
  for (int i = 0; i < count(rows); ++i)
    numbers[i] = in_body(body, rows[i]) ? column.values[rows[i]] : NAN;
  return numbers;
}

void read_texts(const TableBody& body, int j, std::span<const int> rows, OwnColumn& own) {
  own.codes.reserve(rows.size());
  for (const int row : rows) {
    const std::string_view cell = in_body(body, row) ? body.cell(row, j) : "";
    own.codes.push_back(cell.empty() ? -1 : own.add_text(cell_text(cell)));
  }
}

/// Categories that are numbers come first, by their values, and then the others by their letters.
void read_categories(const TableBody& body, int j, const FileColumn& column,
                     std::span<const int> rows, OwnColumn& own) {
  std::unordered_map<std::string_view, int> seen;
  std::vector<std::pair<double, std::string_view>> found;
  own.codes.reserve(rows.size());
  for (const int row : rows) {
    const std::string_view cell = in_body(body, row) ? body.cell(row, j) : "";
    const auto [entry, fresh] = seen.try_emplace(cell, -1);
    if (fresh && read_number(cell).spelling != Spelling::missing) {
      entry->second = count(found);
      found.emplace_back(std::isnan(column.values[row]) ? INFINITY : column.values[row], cell);
    }
    own.codes.push_back(entry->second);
  }
  std::vector<int> order(found.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int each) { return found[each]; });
  std::vector<int> places(found.size());
  for (const int each : order) places[each] = own.add_text(cell_text(found[each].second));
  for (int& code : own.codes) code = code < 0 ? code : places[code];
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
      read_categories(body, j, column, rows, own);
    } else if (!measured) {
      read_texts(body, j, rows, own);
    }
    const bool numbered = (column.kind == Column::Kind::date || column.kind == Column::Kind::id) &&
                          column.is_numeric();
    if (numbered || (measured && (same_as < 0 || !of_points)))
      own.numbers = numbers_of(body, column, rows);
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
