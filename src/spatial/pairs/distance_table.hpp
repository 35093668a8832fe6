#pragma once

#include <vector>

#include "core/run.hpp"
#include "spatial/metric.hpp"
#include "spatial/pairs/triangle.hpp"

namespace cp::inline spatial {

/// The distances among the leading rows of some points, to the bit as `PointColumns` gives them.
/// Each pair is measured once, in tiles that stay in the cache and are shared among the cores.
class DistanceTable {
 public:
  /// Whether measuring a distance again takes much longer than looking it up.
  static bool pays(const Metric& metric, int columns) { return metric.p() > 0 && columns >= 24; }

  /// Takes as many of the embedded `points` as fit in `bytes`, or none unless it pays.
  Run build(const Matrix& points, const Metric& metric, double bytes);

  int rows() const { return triangle_.rows; }
  /// Writes the distances from one of its rows to all of them.
  void read(int row, double* distances) const;

 private:
  Triangle triangle_;
  std::vector<Matrix> tiles_;
};

}  // namespace cp::inline spatial
