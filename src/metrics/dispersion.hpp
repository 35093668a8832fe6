#pragma once

#include <vector>

#include "core/matrix.hpp"

// Scores that compare the spread within clusters with the distances between their centroids.
// Each label from 0 to `clusters` − 1 occurs, and there are at least two.
namespace cp {

/// Davies and Bouldin (1979); lower is better. Clusters with the same centroid are not compared
/// with each other, as in scikit-learn. Cost: O(n d + k² d).
double davies_bouldin(const Matrix& X, const std::vector<int>& labels, int clusters);

/// Caliński and Harabasz (1974); higher is better. 1 if no cluster has any spread, as in
/// scikit-learn. Cost: O(n d).
double calinski_harabasz(const Matrix& X, const std::vector<int>& labels, int clusters);

}  // namespace cp
