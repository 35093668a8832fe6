#pragma once

#include "analysis/analysis.hpp"

// Evidence for choosing parameters (docs/diagnostics.md).
namespace cp {

void declare_diagnostics(Analyses& analyses);

/// Each point's distance to its `min_samples`-th nearest point, itself counting as the first,
/// sorted. The points under the line at eps are DBSCAN's core points.
Analysis k_distance_analysis();

}  // namespace cp
