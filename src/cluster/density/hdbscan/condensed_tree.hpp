#pragma once

#include <vector>

#include "spatial/spanning/merges.hpp"

namespace cp::inline cluster {

/// A hierarchy seen from the top, in which a cluster lives on while it only sheds groups that are
/// too small to be clusters. Levels are densities: λ = 1 / distance.
struct CondensedTree {
  struct Cluster {
    int parent = -1;
    /// The other child is `first_child + 1`. 0 if it never splits.
    int first_child = 0;
    int size = 0;
    double birth = 0;
    double death = 0;
    /// The sum over its points of how long they stay in it.
    double stability = 0;
  };

  /// The root comes first, and parents before their children.
  std::vector<Cluster> clusters;
  /// For each row, the last cluster that holds it, and the level at which it drops out.
  std::vector<int> last_cluster;
  std::vector<double> drop_level;
};

/// `min_cluster_size` is 2 or more. Clusters are numbered breadth first through the merges.
Run condense(const std::vector<Merge>& merges, int min_cluster_size, CondensedTree& tree);

}  // namespace cp::inline cluster
