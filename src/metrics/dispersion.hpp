#pragma once

#include <vector>

#include "core/matrix.hpp"

// Scores that compare the spread within clusters with the distances between their centroids.
// Each label from 0 to `clusters` − 1 occurs, and there are at least two.
namespace cp::inline metrics {

/// A cluster's part in the Davies–Bouldin score, which is the mean of the ratios.
struct Likeness {
  /// The mean distance of its points from its centroid.
  double width = 0;
  /// The cluster most like it, or -1; the distance between their centroids; and the sum of their
  /// widths over that.
  int rival = -1;
  double gap = 0;
  double ratio = 0;
};
std::vector<Likeness> likenesses(const Matrix& X, const std::vector<int>& labels, int clusters);

/// Sums of squares: of each point's centroid from the mean, and of each point from its centroid.
struct SquareSums {
  double between = 0;
  double within = 0;
};
SquareSums square_sums(const Matrix& X, const std::vector<int>& labels, int clusters);

/// Davies and Bouldin (1979); lower is better. Clusters with the same centroid are not compared
/// with each other, as in scikit-learn. Cost: O(n d + k² d).
double davies_bouldin(const Matrix& X, const std::vector<int>& labels, int clusters);

/// Caliński and Harabasz (1974); higher is better. 1 if no cluster has any spread, as in
/// scikit-learn. Cost: O(n d).
double calinski_harabasz(const Matrix& X, const std::vector<int>& labels, int clusters);

}  // namespace cp::inline metrics
