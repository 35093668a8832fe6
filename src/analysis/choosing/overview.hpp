#pragma once

#include "analysis/analysis.hpp"

namespace cp::inline analysis {

/// One algorithm on every small flat data set. Its options are `algorithm` and `seed`. Its value
/// `cells` is a list of `{data, chosen, X, labels}`, where `chosen` holds the true number of
/// clusters for an algorithm that must be told it. One that finds no clusters has no cells.
Analysis overview_analysis();

}  // namespace cp::inline analysis
