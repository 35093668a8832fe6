#pragma once

#include <vector>

#include "core/run.hpp"
#include "spatial/metric.hpp"

// The silhouette (Rousseeuw, 1987).
//
// Cost: each pair of points once, O(n² d), in O(n d) memory for any number of clusters.
// Distances are taken from differences, so unlike scikit-learn's they survive a large offset.
// So do those of the quicker way for many columns (spatial/pairs/mean_distances.hpp).
namespace cp::inline metrics {

/// Each vector has one entry a point.
struct Silhouette {
  /// The mean distance to the other points of its own cluster; 0 if it is alone there.
  std::vector<double> a;
  /// The mean distance to the points of the nearest other cluster.
  std::vector<double> b;
  /// (b − a) / max(a, b); 0 if it is alone in its cluster, or if both are 0.
  std::vector<double> values;

  double mean() const;
};

/// `labels` run from 0 to `clusters` − 1, and at least two of them occur.
Run silhouette(const Matrix& X, const std::vector<int>& labels, int clusters, Metric metric,
               Silhouette& result);

/// The same from a square matrix, whose row i holds the distances from point i.
Silhouette silhouette_of_distances(const Matrix& distances, const std::vector<int>& labels,
                                   int clusters);

}  // namespace cp::inline metrics
