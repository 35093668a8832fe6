#pragma once

#include <vector>

#include "spatial/metric.hpp"

namespace cp::inline spatial {

/// The rows within `radius` of a place, the edge included. It scans them all, which for one query
/// costs less than an index.
std::vector<int> rows_within(const Matrix& X, const Metric& metric, const Point& place,
                             double radius);

}  // namespace cp::inline spatial
