#pragma once

#include "core/pace.hpp"
#include "spatial/metric.hpp"
#include "spatial/search/weighted_tree.hpp"

namespace cp::inline spatial {

/// Adds up the points within a Euclidean radius of a place, the edge included. A node that lies
/// wholly inside gives its stored sum, so only the leaves on the edge are read. Sums are always
/// added in the shape of the tree: two balls that hold the same points give the very same bits.
class BallSums {
 public:
  BallSums(WeightedTree points, double radius);

  /// The sum of each column, then the number of points. Valid until the next call.
  const double* around(const double* place);
  /// Whether enough work was done for a checkpoint.
  bool due() { return pace_.due(); }

 private:
  template <class Width>
  const double* sum_node(int node, const double* place, Width width, double* spare);
  template <class Width>
  void sum_leaf(int node, const double* place, double limit, Width width, double* sums);

  WeightedTree points_;
  double squared_radius_;
  Radius radius_;
  /// A row a node.
  Matrix stored_;
  /// A row for each level of the tree.
  Matrix partial_;
  Point zeros_;
  /// One a slot: its weight if it lies in the ball.
  std::vector<double> inside_;
  Pace pace_;
};

}  // namespace cp::inline spatial
