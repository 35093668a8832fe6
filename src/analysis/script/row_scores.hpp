#pragma once

#include "analysis/analysis.hpp"

namespace cp::inline analysis {

/// For an exported table: `roles` and `scores`, one a point, and the `kind` of score.
Analysis row_scores_analysis();

}  // namespace cp::inline analysis
