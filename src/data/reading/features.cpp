#include "data/reading/features.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "data/reading/odd_values.hpp"
#include "data/reading/places.hpp"
#include "data/reading/roles.hpp"

namespace cp {

TableFeatures::TableFeatures(const TableBody& body, const std::vector<FileColumn>& columns,
                             std::vector<int> places)
    : columns_(columns), places_(std::move(places)) {
  for (const int j : with_role(columns, ColumnRole::feature)) {
    const FileColumn& column = columns[j];
    const bool is_vector = column.kind == Column::Kind::vector;
    if ((is_vector ? column.size : column.numbers) == 0)
      refuse_table("table.error.no_numbers", {{"column", column.title}});
    if (is_vector) {
      add_vector(body, j);
      continue;
    }
    sources_.push_back({j, column.title, &column.values});
    if (std::ranges::count(places_, j) == 0) features_.push_back(sources_.back());
  }
  if (sources_.empty()) refuse_table("table.error.no_features");
}

void TableFeatures::add_vector(const TableBody& body, int j) {
  const int length = columns_[j].size;
  if (1.0 * (count(features_) + length) * count(body.fates) > kMostTableCells)
    refuse_table("table.error.cells", {{"limit", kMostTableCells}});
  const int first = count(entries_);
  for (int k = 0; k < length; ++k) {
    entries_.emplace_back(body.fates.size(), NAN);
    features_.push_back({j, columns_[j].title + '.' + std::to_string(k), &entries_.back()});
  }
  sources_.push_back(features_.back());
  for (const int row : body.rows(RowFate::used)) {
    const std::vector<double> numbers = read_vector(body.cell(row, j));
    for (int k = 0; k < length && count(numbers) == length; ++k)
      entries_[first + k][row] = numbers[k];
  }
}

std::vector<int> TableFeatures::gaps(int row) const {
  std::vector<int> found;
  for (const Feature& source : sources_) {
    if (std::isnan((*source.values)[row])) found.push_back(source.column);
  }
  return found;
}

bool TableFeatures::can_fill(const std::vector<int>& gaps) const {
  return gaps.size() < sources_.size() && std::ranges::none_of(
                                              gaps,
                                              [&](int j) {
                                                return columns_[j].kind == Column::Kind::vector ||
                                                       columns_[j].kind == Column::Kind::place;
                                              });
}

std::vector<int> TableFeatures::wild_columns() const {
  std::vector<int> wild_in(sources_[0].values->size(), -1);
  for (const Feature& source : sources_) {
    if (columns_[source.column].kind == Column::Kind::vector) continue;
    const std::vector<double>& values = *source.values;
    const auto [low, high] = tame_range(values);
    for (int i = 0; i < count(values); ++i) {
      if (values[i] < low || values[i] > high) wild_in[i] = source.column;
    }
  }
  return wild_in;
}

Matrix TableFeatures::read_places(const std::vector<int>& rows) const {
  if (places_.empty()) return {count(rows), 0};
  Matrix degrees(count(rows), 2);
  for (int i = 0; i < degrees.rows; ++i) {
    for (const int j : {0, 1}) {
      const FileColumn& column = columns_[places_[j]];
      degrees(i, j) = column.values[rows[i]];
      if (std::abs(degrees(i, j)) <= (j == 0 ? 90 : 360)) continue;
      refuse_table("table.error.degrees",
                   {{"column", column.title}, {"row", rows[i] + 1}, {"value", degrees(i, j)}});
    }
  }
  return in_kilometres(degrees);
}

Record TableFeatures::gather(const std::vector<int>& rows, bool medians) const {
  const Matrix places = read_places(rows);
  Matrix X(count(rows), places.cols + count(features_));
  for (int i = 0; i < X.rows; ++i) std::copy_n(places.row(i), places.cols, X.row(i));
  Value::List names{"east_km", "north_km", "up_km"};
  names.resize(places.cols);
  Value::List kinds(places.cols, Value("place"));
  Value::List units(places.cols, Value("km"));
  for (const Feature& feature : features_) {
    const int j = count(names);
    const FileColumn& column = columns_[feature.column];
    names.emplace_back(feature.name);
    // Degrees are no distances, so only kilometres stay a place.
    kinds.emplace_back(column.kind == Column::Kind::vector ? "vector" : "number");
    units.emplace_back(column.unit);
    std::optional<double> filler;
    for (int i = 0; i < X.rows; ++i) {
      const double value = (*feature.values)[rows[i]];
      if (std::isnan(value) && !filler) filler = medians ? median_of(*feature.values) : 0;
      X(i, j) = std::isnan(value) ? filler.value_or(value) : value;
    }
  }
  return {{"X", std::move(X)}, {"columns", names}, {"kinds", kinds}, {"units", units}};
}

}  // namespace cp
