#include "spatial/search/rows_within.hpp"

namespace cp::inline spatial {

std::vector<int> rows_within(const Matrix& X, const Metric& metric, const Point& place,
                             double radius) {
  const Matrix embedded = metric.is_angular() ? metric.embed(X) : Matrix();
  const Matrix& points = metric.is_angular() ? embedded : X;
  const Matrix centre = metric.embed(Matrix(1, X.cols, place));
  const Radius reach(metric, radius, points.cols);
  std::vector<int> rows;
  for (int i = 0; i < points.rows; ++i) {
    if (reach.holds(centre.row(0), points.row(i), points.cols)) rows.push_back(i);
  }
  return rows;
}

}  // namespace cp::inline spatial
