#include "reduce/linear/incremental_pca.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linalg/eigen/singular.hpp"

namespace cp::inline reduce {
namespace {

// Rows whose scatter is that of the batch and of what is remembered, about their joint mean.
Matrix stand_in_rows(const Matrix& batch, const IncrementalPca& state) {
  const int d = batch.cols;
  const double seen = state.moments.rows;
  const Point mean = column_means(batch);
  Matrix rows = shifted(batch, mean);
  if (seen == 0) return rows;
  Point row(d);
  for (int a = 0; a < state.axes.components.rows; ++a) {
    const double length = std::sqrt(state.axes.variances[a] * (seen - 1));
    for (int j = 0; j < d; ++j) row[j] = length * state.axes.components(a, j);
    rows.append_row(row.data());
  }
  const double weight = std::sqrt(seen * batch.rows / (seen + batch.rows));
  for (int j = 0; j < d; ++j) row[j] = weight * (state.moments.mean[j] - mean[j]);
  rows.append_row(row.data());
  return rows;
}

}  // namespace

Run add_batch(const Matrix& batch, int n_components, IncrementalPca& state) {
  const Matrix rows = stand_in_rows(batch, state);
  const Point zero;
  SingularPairs pairs;
  co_await singular_pairs(rows, zero, n_components, pairs);

  ColumnMoments& moments = state.moments;
  moments.add(batch);
  const double freedom = std::max(moments.rows - 1, 1.);
  const double rest =
      mean_of_rest(pairs.values, n_components, std::min(rows.rows, rows.cols), pairs.total);
  pairs.values.resize(n_components);
  for (double& value : pairs.values) value /= freedom;
  const double total = std::accumulate(moments.variance.begin(), moments.variance.end(), 0.);
  state.axes = {moments.mean, std::move(pairs.vectors), std::move(pairs.values),
                total * moments.rows / freedom, rest / freedom};
}

}  // namespace cp::inline reduce
