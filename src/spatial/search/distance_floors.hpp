#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp::inline spatial {

/// Lower bounds on squared distances, from |a|² + |b|² - 2 a·b less all that it can be rounded by.
/// A matrix product gives them several times quicker than the distances, which are then needed only
/// for the few pairs that the bounds do not rule out.
class DistanceFloors {
 public:
  explicit DistanceFloors(const Matrix& points);

  /// A row for each of some queries from `first` on, and a column for each point.
  Run next_batch(const Matrix& queries, int first, Matrix& floors) const;

 private:
  double least_square(const double* row) const;

  /// One of the points, so that neither an offset nor an outlier loosens every bound.
  Point origin_;
  Matrix centred_;
  std::vector<double> squares_;
};

}  // namespace cp::inline spatial
