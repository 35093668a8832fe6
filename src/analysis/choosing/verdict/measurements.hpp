#pragma once

#include "core/matrix.hpp"
#include "core/random.hpp"
#include "core/run.hpp"

// Categories and rounding leave empty space between rows, which says nothing of clusters. These
// take it away before the rows are compared with data that has no structure.
namespace cp::inline analysis {

/// Zeroes the one-hot columns, and returns how many there were. They are runs of two or more
/// two-valued columns in which no row has the higher value twice, and at least half have it once.
int blank_categories(Matrix& X);

/// Spreads each value that a column repeats evenly over the interval that rounds to it, which is as
/// wide as the step to the nearest other value.
Run spread_ties(Matrix& X, RandomState& random);

}  // namespace cp::inline analysis
