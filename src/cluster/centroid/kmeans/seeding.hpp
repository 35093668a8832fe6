#pragma once

#include <vector>

#include "cluster/centroid/kmeans/cluster_sums.hpp"
#include "core/random.hpp"
#include "core/run.hpp"

// Both ways pick the rows that scikit-learn picks from the same stream.
namespace cp::inline cluster {

/// Greedy k-means++ (Arthur and Vassilvitskii, 2007). Each centre is the best of `trials` rows
/// (0 means 2 + ln k), drawn in proportion to their squared distance from the centres so far; a tie
/// goes to the first drawn. O(n k trials) distances.
Run kmeans_plusplus(const Matrix& X, int k, Weights weights, RandomState& random,
                    std::vector<int>& rows, int trials = 0);

/// Draws as much as `kmeans_plusplus` would with its usual trials, whatever the rows.
void skip_kmeans_plusplus(int k, RandomState& random);

/// `k` different rows out of `n`, drawn in proportion to their weights. Rows that weigh nothing
/// make up the number if they must.
std::vector<int> random_rows(int n, int k, Weights weights, RandomState& random);

/// Weights scaled to add up to 1.
std::vector<double> probabilities(int n, Weights weights);

}  // namespace cp::inline cluster
