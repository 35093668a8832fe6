#pragma once

#include <span>
#include <vector>

namespace cp::inline linalg {

/// As `std::nth_element`, and gives the value of that rank. No branch depends on a comparison of
/// two values, which makes it about three times as quick. No value may be NaN.
double select_rank(std::span<double> values, int rank);

/// NumPy's default: linear between the two nearest ranks. `share` is from 0 to 1.
double quantile(std::vector<double> values, double share);

}  // namespace cp::inline linalg
