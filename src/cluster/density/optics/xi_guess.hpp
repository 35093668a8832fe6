#pragma once

#include "cluster/density/optics/optics_clusters.hpp"

namespace cp::inline cluster {

/// The usual settings for the steep method. If on a small table they leave much as noise, then
/// whichever of some gentler ones leaves the least, without losing a cluster.
XiOptions guess_steepness(const Matrix& X, const Metric& metric);

}  // namespace cp::inline cluster
