#pragma once

#include "cluster/density/hdbscan/hdbscan.hpp"

// The middle of each cluster, where a point weighs as much as its probability.
namespace cp::inline cluster {

Matrix weighted_centroids(const Matrix& X, const HdbscanResult& result);

/// The member with the least sum of weighted distances to the others, and of equals the lowest row.
/// It measures every pair within a cluster.
Run weighted_medoids(const Matrix& X, const HdbscanResult& result, Metric metric, Matrix& medoids);

}  // namespace cp::inline cluster
