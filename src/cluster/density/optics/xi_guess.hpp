#pragma once

#include "cluster/density/optics/optics_clusters.hpp"

namespace cp::inline cluster {

/// Settings for the steep method, which is sensitive to all three. On a small table many are tried,
/// and of those that find two clusters or more, the one with little noise and deep valleys wins.
XiOptions guess_steepness(const Matrix& X, const Metric& metric);

}  // namespace cp::inline cluster
