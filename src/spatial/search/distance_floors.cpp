#include "spatial/search/distance_floors.hpp"

#include <algorithm>
#include <limits>

#include "linalg/products.hpp"
#include "spatial/distance.hpp"

namespace cp::inline spatial {

DistanceFloors::DistanceFloors(const Matrix& points)
    : origin_(points.point(points.rows / 2)),
      centred_(shifted(points, origin_)),
      squares_(points.rows) {
  for (int i = 0; i < points.rows; ++i) squares_[i] = least_square(points.row(i));
}

// The squared length about the origin, less this row's part of any rounding or underflow.
double DistanceFloors::least_square(const double* row) const {
  using Limits = std::numeric_limits<double>;
  const double steps = 4.0 * (count(origin_) + 8);
  const double square = squared_distance(row, origin_.data(), count(origin_));
  return square * (1 - steps * Limits::epsilon()) - steps * Limits::min();
}

Run DistanceFloors::next_batch(const Matrix& queries, int first, Matrix& floors) const {
  constexpr int kBatchEntries = 1 << 19;
  const int rows =
      std::min(std::clamp(kBatchEntries / centred_.rows, 16, 256), queries.rows - first);
  const Matrix batch(rows, queries.cols, {queries.row(first), queries.row(first + rows)});
  co_await project_rows(batch, origin_, centred_, floors);
  for (int i = 0; i < rows; ++i) {
    const double own = least_square(batch.row(i));
    double* row = floors.row(i);
    for (const double square : squares_) {
      *row = own + square - 2 * *row;
      ++row;
    }
  }
}

}  // namespace cp::inline spatial
