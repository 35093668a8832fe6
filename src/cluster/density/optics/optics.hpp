#pragma once

#include <vector>

#include "core/run.hpp"
#include "spatial/metric.hpp"

// The ordering of OPTICS (Ankerst, Breunig, Kriegel and Sander, 1999), in linear memory. It is
// Prim's scan, but over a k-d tree that skips the nodes in which no reachability can fall,
// and puts off the far ones: about O(n log n) in few columns, and O(n²) in many. Of equally
// reachable points the lowest row comes next, and a point keeps its earliest predecessor. Unlike
// scikit-learn, it does not round distances to 15 decimals.
namespace cp::inline cluster {

struct OpticsOptions {
  /// At most the number of rows.
  int min_samples = 0;
  double max_eps = 0;
  Metric metric;
};

/// All but `ordering` have an entry a row. Distances beyond `max_eps` are infinite.
struct OpticsResult {
  std::vector<int> ordering;
  std::vector<double> core_distances;
  std::vector<double> reachability;
  /// -1 for a point that none reaches.
  std::vector<int> predecessor;
};

Run optics(const Matrix& X, const OpticsOptions& options, OpticsResult& result);

}  // namespace cp::inline cluster
