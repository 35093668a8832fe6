#pragma once

#include <vector>

#include "cluster/kernel/kernel.hpp"
#include "core/marks.hpp"

namespace cp::inline cluster {

/// A picture of the density that the first `rows` rows contribute, on a grid that covers all of
/// `X`. It bins the points and spreads each bin (Wand, 1994), so it costs O(n) plus a few
/// milliseconds, and blurs what is finer than a cell. Empty for more than two columns.
Heat density_heat(const Matrix& X, const std::vector<double>& weights, int rows, Kernel kernel,
                  double bandwidth);

}  // namespace cp::inline cluster
