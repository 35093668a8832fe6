#pragma once

#include <vector>

#include "spatial/point_columns.hpp"
#include "spatial/search/kd_tree.hpp"

namespace cp::inline spatial {

/// A k-d tree for sums over weighted points, with each leaf laid out for SIMD.
struct WeightedTree {
  /// A leaf's places in `columns` and `weights`. An odd leaf repeats its last point with weight 0.
  struct Slots {
    int begin = 0;
    int end = 0;
  };

  /// Embeds the rows (`Metric::embed`) and merges equal ones. `row_weights` is empty, or has no
  /// negative entry and a positive one.
  Run build(const Matrix& X, std::vector<double> row_weights = {}, Metric metric = {});

  KdTree tree;
  PointColumns columns;
  std::vector<double> weights;
  /// One a node; empty unless it is a leaf.
  std::vector<Slots> slots;
  /// The total weight under each node.
  std::vector<double> node_weights;
};

}  // namespace cp::inline spatial
