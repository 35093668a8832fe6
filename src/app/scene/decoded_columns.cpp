#include "app/scene/decoded_columns.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/logarithm.hpp"
#include "protocol/one_hot.hpp"
#include "protocol/years.hpp"

namespace cp::inline app {
namespace {

OwnColumn decoded_category(const Matrix& X, const Columns& schema, int& j) {
  const std::string_view title = category_of(schema[j]);
  OwnColumn own{.name = std::string(title),
                .kind = Column::Kind::category,
                .feature = true,
                .codes = std::vector<int>(X.rows, -1)};
  for (; j < count(schema) && category_of(schema[j]) == title; ++j) {
    const int code = own.add_text(schema[j].name.substr(title.size() + kValueMark.size()));
    for (int row = 0; row < X.rows; ++row) {
      if (X(row, j) > kHot / 2) own.codes[row] = code;
    }
  }
  --j;
  return own;
}

/// Years with fractions become days since 1970. Whole years stay numbers.
void decode_dates(OwnColumn& own) {
  const auto is_year = [](double x) { return x > 999 && x < 10'001; };
  const auto is_whole = [](double x) { return x == std::floor(x); };
  if (!std::ranges::all_of(own.numbers, is_year) || std::ranges::all_of(own.numbers, is_whole))
    return;
  own.kind = Column::Kind::date;
  own.codes.reserve(own.numbers.size());
  for (double& x : own.numbers) {
    x = std::round((x - 1970) * kYearSeconds) / kDaySeconds;
    own.codes.push_back(own.add_text(date_text(x)));
  }
}

}  // namespace

OwnColumn decoded_column(const Matrix& X, const Columns& schema, int& j) {
  if (!category_of(schema[j]).empty()) return decoded_category(X, schema, j);
  const auto [column, log] = unlogged_column(schema[j]);
  OwnColumn own{.name = column.name, .unit = column.unit, .feature = true};
  own.numbers.resize(X.rows);
  for (int row = 0; row < X.rows; ++row) own.numbers[row] = antilogarithm_of(X(row, j), log);
  if (column.kind == Column::Kind::date) decode_dates(own);
  return own;
}

}  // namespace cp::inline app
