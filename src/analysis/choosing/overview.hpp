#pragma once

#include "analysis/analysis.hpp"

namespace cp::inline analysis {

/// Some algorithms on every small flat data set (protocol/overview.hpp). One that must be told the
/// number of clusters gets the true one, and one that gives no labels has no cells.
Analysis overview_analysis();

}  // namespace cp::inline analysis
