#pragma once

#include <vector>

#include "core/matrix.hpp"

namespace cp::inline analysis {

// What the analyses of k-means share.

/// Every so many of `rows` rows, so that there are at most `most`.
std::vector<int> thinned(int rows, int most);
/// For each of `centres`, a different one of `targets` that lies near it; closest pairs first.
std::vector<int> partners(const Matrix& centres, const Matrix& targets);

}  // namespace cp::inline analysis
