#pragma once

#include <vector>

#include "core/pace.hpp"
#include "spatial/metric.hpp"
#include "spatial/search/kd_tree.hpp"

namespace cp::inline spatial {

/// Radius searches that remove what they find. The boxes of the tree close in on the points that
/// are left, so a search where everything was taken ends at once.
class ShrinkingTree {
 public:
  /// `tree` holds embedded rows, and must outlive this.
  ShrinkingTree(const KdTree& tree, const Metric& metric, double radius);

  /// Appends the rows of `X` that were left within the radius of an embedded query.
  void take_within(const double* query, std::vector<int>& rows, Pace& pace);

 private:
  struct Search {
    const double* query;
    std::vector<int>& rows;
    Pace& pace;
  };

  template <class Columns>
  void take(int node, const Search& search, Columns columns);
  void refit(int node);

  const KdTree& tree_;
  Metric metric_;
  Radius radius_;
  // Low corner, then high corner.
  Matrix boxes_;
  // How many points each node has left. A leaf's are at the front of its run of `slots_`.
  std::vector<int> left_over_;
  std::vector<int> slots_;
};

}  // namespace cp::inline spatial
