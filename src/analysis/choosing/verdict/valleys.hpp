#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

// Whether the rows thin out between clusters. Two clusters are projected on the line through their
// means, and their rows are counted in windows a third as long as the way from one mean to the
// other. There is a valley if a window between the means holds fewer than that round either mean,
// by two standard errors of the difference. Cost: O(n k d).
namespace cp::inline analysis {

/// The fewest rows that can show a valley.
inline constexpr int kLeastGroup = 4;

/// The number of groups that are left when clusters without a valley between them are joined.
/// Clusters below `kLeastGroup` rows do not count. `labels` run from 0 to `clusters` − 1.
Run count_groups(const Matrix& X, const std::vector<int>& labels, int clusters, int& groups);

}  // namespace cp::inline analysis
