#pragma once

#include "spatial/metric.hpp"

namespace cp::inline spatial {

/// Embedded points (`Metric::embed`) stored column by column, so that the distances from one place
/// to a run of them are computed several at a time. Columns are summed in order, as SciPy does.
class PointColumns {
 public:
  PointColumns() = default;
  PointColumns(const Matrix& points, const Metric& metric);

  int columns() const { return values_.rows; }
  const double* column(int j) const { return values_.row(j); }
  /// Writes the reduced distance from `x` to each point i from `begin` to `end` in `out[i]`.
  void reduced_from(const double* x, int begin, int end, double* out) const;
  /// The same with true distances.
  void distances_from(const double* x, int begin, int end, double* out) const;
  void swap_points(int a, int b);

 private:
  Metric metric_;
  Matrix values_;
};

/// The distance from each row of `X` to each of `others`. Neither is embedded yet.
Matrix cross_distances(const Matrix& X, const Matrix& others, const Metric& metric = {});

}  // namespace cp::inline spatial
