#pragma once

#include "cluster/centroid/kmeans/kmeans.hpp"

// Bisecting k-means (Steinbach, Karypis and Kumar, 2000): splits one cluster at a time with
// 2-means. Clusters are numbered from the left of the tree, and the leftmost of equals is split
// first. Unlike scikit-learn, it splits a cluster of equal points only when no other is left.
namespace cp::inline cluster {

struct BisectingOptions {
  /// `n_clusters` is the final number; the rest applies to each split.
  KMeansOptions kmeans;
  /// Whether to split the cluster with the most points, rather than the most inertia.
  bool by_size = false;
};

struct BisectingResult {
  struct Node {
    int size = 0;
    double inertia = 0;
    /// The right child is `left + 1`. 0 for a leaf.
    int left = 0;
    /// That of its leftmost leaf.
    int label = 0;
  };

  /// The root is node 0, and split s (from 0) makes nodes 2s + 1 and 2s + 2.
  std::vector<Node> nodes;
  Matrix node_centres;
  /// The node that each split divided.
  std::vector<int> splits;
  /// The node of each label.
  std::vector<int> leaves;
  std::vector<int> labels;
  double inertia = 0;
  /// Whether every split settled before `max_iter`.
  bool converged = true;
};

Run bisecting_kmeans(const Matrix& X, const BisectingOptions& options, RandomState& random,
                     BisectingResult& result);

std::unique_ptr<Story> bisecting_story(BisectingResult result, bool by_size);

}  // namespace cp::inline cluster
