#include "data/reading/features/features.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "data/reading/columns/odd_values.hpp"
#include "data/reading/columns/places.hpp"
#include "data/reading/columns/roles.hpp"
#include "protocol/one_hot.hpp"

namespace cp {
namespace {

using Kind = Column::Kind;

void require_cells(double cells) {
  if (cells > kMostTableCells) refuse_table("table.error.cells", {{"limit", kMostTableCells}});
}

/// Degrees are no distances, so only kilometres stay a place. IDs and years are plain numbers.
Kind encoded_kind(const FileColumn& column) {
  if (column.as_numbers) return Kind::number;
  if (column.kind == Kind::date && !column.seconds.empty()) return Kind::date;
  return column.kind == Kind::category || column.kind == Kind::vector ? column.kind : Kind::number;
}

ColumnEncoding encoding_for(const FileColumn& column, Kind kind, const ReadingOptions& options) {
  ColumnEncoding encoding{.title = column.title,
                          .kind = kind,
                          .unit = kind == Kind::date || kind == Kind::category ? "" : column.unit,
                          .decimal = column.decimal,
                          .order = column.order,
                          .missing_codes = options.missing_codes.value_or(column.missing_codes),
                          .length = kind == Kind::vector ? column.size : 0,
                          .numbered = kind == Kind::category && is_numbered(column)};
  if (column.logged) {
    if (kind != Kind::number) refuse_table("table.error.log", {{"column", column.title}});
    encoding.log = options.missing == Gaps::zero ? Logarithm::shifted : logarithm_for(column);
  }
  return encoding;
}

}  // namespace

bool TableFeatures::Source::lacks(int row) const {
  return numbers.empty() ? categories.codes[row] < 0 : std::isnan((*numbers[0])[row]);
}

TableFeatures::TableFeatures(const TableBody& body, const std::vector<FileColumn>& columns,
                             const std::vector<int>& places, const ReadingOptions& options)
    : body_(body), columns_(columns) {
  std::vector<int> order = places;
  for (const bool categories : {false, true}) {
    for (const int j : with_role(columns, ColumnRole::feature)) {
      if ((encoded_kind(columns[j]) == Kind::category) == categories &&
          std::ranges::count(places, j) == 0)
        order.push_back(j);
    }
  }
  if (order.empty()) refuse_table("table.error.no_features");
  for (const int j : order) {
    const FileColumn& column = columns[j];
    const Kind kind = count(sources_) < count(places) ? Kind::place : encoded_kind(column);
    if (kind == Kind::vector && column.size == 0)
      refuse_table("table.error.no_numbers", {{"column", column.title}});
    add_source(encoding_.columns.emplace_back(encoding_for(column, kind, options)), j);
    int row = 0;
    while (row < count(body.fates) && sources_.back().lacks(row)) ++row;
    if (row < count(body.fates)) continue;
    refuse_table(kind == Kind::date       ? "table.error.no_dates"
                 : kind == Kind::category ? "table.error.no_values"
                                          : "table.error.no_numbers",
                 {{"column", column.title}});
  }
  for (const FileColumn& column : columns) {
    if (column.role != ColumnRole::feature) encoding_.unused.push_back(column.title);
  }
  encoding_.gaps = options.missing;
  encoding_.codes_chosen = options.missing_codes.has_value();
}

TableFeatures::TableFeatures(const TableBody& body, const std::vector<FileColumn>& columns,
                             TableEncoding encoding, const std::vector<int>& matched)
    : body_(body), columns_(columns), encoding_(std::move(encoding)) {
  for (int i = 0; i < count(matched); ++i) {
    ColumnEncoding& column = encoding_.columns[i];
    // This table's own medians have no say.
    column.filler = column.filler.value_or(0);
    add_source(column, matched[i]);
  }
}

void TableFeatures::add_source(const ColumnEncoding& encoding, int j) {
  Source& source = sources_.emplace_back(Source{j});
  const std::size_t rows = body_.fates.size();
  if (encoding.kind == Kind::vector) return add_vector(encoding.length, source);
  if (encoding.kind == Kind::category) {
    source.categories =
        j < 0 ? Categories{.codes = std::vector<int>(rows, -1)}
              : read_categories(body_, j, columns_[j], encoding.numbered, encoding.values);
    return;
  }
  const bool dated = encoding.kind == Kind::date;
  if (j >= 0 && !dated && encoding.log == Logarithm::none)
    return source.numbers.push_back(&columns_[j].values);
  require_cells(1.0 * count(made_) * count(body_.fates));
  std::vector<double>& numbers = made_.emplace_back();
  if (j >= 0) numbers = dated ? columns_[j].seconds : columns_[j].values;
  numbers.resize(rows, NAN);
  for (double& x : numbers) x = dated ? in_years(x) : logarithm_of(x, encoding.log);
  source.numbers.push_back(&numbers);
}

void TableFeatures::add_vector(int length, Source& source) {
  require_cells(1.0 * (count(made_) + length) * count(body_.fates));
  const int first = count(made_);
  for (int k = 0; k < length; ++k)
    source.numbers.push_back(&made_.emplace_back(body_.fates.size(), NAN));
  for (const int row : body_.rows(RowFate::used)) {
    const std::vector<double> numbers = read_vector(body_.cell(row, source.column));
    for (int k = 0; k < length && count(numbers) == length; ++k) made_[first + k][row] = numbers[k];
  }
}

std::vector<int> TableFeatures::gaps(int row) const {
  std::vector<int> found;
  for (int i = 0; i < count(sources_); ++i) {
    if (sources_[i].lacks(row)) found.push_back(i);
  }
  return found;
}

bool TableFeatures::can_fill(const std::vector<int>& gaps) const {
  const auto unfillable = [&](int i) {
    const Kind kind = encoding_.columns[i].kind;
    const int j = sources_[i].column;
    return kind == Kind::vector || kind == Kind::place ||
           (j >= 0 && columns_[j].kind == Kind::place);
  };
  return gaps.size() < sources_.size() && std::ranges::none_of(gaps, unfillable);
}

std::vector<int> TableFeatures::wild_columns() const {
  std::vector<int> wild_in(body_.fates.size(), -1);
  for (const Source& source : sources_) {
    if (count(source.numbers) != 1) continue;
    const std::vector<double>& values = *source.numbers[0];
    const auto [low, high] = tame_range(values);
    for (int i = 0; i < count(values); ++i) {
      if (values[i] < low || values[i] > high) wild_in[i] = source.column;
    }
  }
  return wild_in;
}

Matrix TableFeatures::read_places(const std::vector<int>& rows) {
  if (encoding_.columns[0].kind != Kind::place) return {count(rows), 0};
  Matrix degrees(count(rows), 2);
  for (int i = 0; i < degrees.rows; ++i) {
    for (const int j : {0, 1}) {
      degrees(i, j) = (*sources_[j].numbers[0])[rows[i]];
      if (std::abs(degrees(i, j)) <= (j == 0 ? 90 : 360)) continue;
      refuse_table(
          "table.error.degrees",
          {{"column", encoding_.columns[j].title}, {"row", rows[i] + 1}, {"value", degrees(i, j)}});
    }
  }
  return in_kilometres(degrees, encoding_.map);
}

Matrix TableFeatures::gather(const std::vector<int>& rows) {
  const Matrix places = read_places(rows);
  int width = places.cols;
  for (int s = 0; s < count(sources_); ++s) {
    ColumnEncoding& encoding = encoding_.columns[s];
    if (encoding.width() == 0 && encoding.kind == Kind::category)
      choose_values(sources_[s].categories, rows, encoding);
    width += encoding.width();
  }
  require_cells(1.0 * width * count(rows));
  Matrix X(count(rows), width);
  for (int i = 0; i < X.rows; ++i) std::copy_n(places.row(i), places.cols, X.row(i));
  for (int s = 0, j = places.cols; s < count(sources_); j += encoding_.columns[s++].width()) {
    ColumnEncoding& encoding = encoding_.columns[s];
    const Source& source = sources_[s];
    if (encoding.kind == Kind::category) {
      const std::vector<int> hot = hot_columns(source.categories, encoding);
      for (int i = 0; i < X.rows; ++i) {
        if (const int k = hot[source.categories.codes[rows[i]] + 1]; k >= 0) X(i, j + k) = kHot;
      }
      continue;
    }
    // The year 0 is no date.
    if (encoding_.gaps == Gaps::zero && encoding.kind == Kind::number) encoding.filler = 0;
    for (int k = 0; k < encoding.width(); ++k) {
      const std::vector<double>& values = *source.numbers[k];
      for (int i = 0; i < X.rows; ++i) {
        const double value = values[rows[i]];
        if (std::isnan(value) && !encoding.filler) encoding.filler = median_of(values);
        X(i, j + k) = std::isnan(value) ? encoding.filler.value_or(value) : value;
      }
    }
  }
  return X;
}

}  // namespace cp
