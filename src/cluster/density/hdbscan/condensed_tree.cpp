#include "cluster/density/hdbscan/condensed_tree.hpp"

#include "core/matrix.hpp"
#include "core/pace.hpp"

namespace cp::inline cluster {

Run condense(const std::vector<Merge>& merges, int min_cluster_size, CondensedTree& tree) {
  const int rows = count(merges) + 1;
  tree = {{{.size = rows}}, std::vector<int>(rows), std::vector<double>(rows)};
  const auto size_of = [&](int node) { return node < rows ? 1 : merges[node - rows].size; };

  struct Branch {
    int node;
    int cluster;
    /// Negative while it is still part of the cluster.
    double dropped_at;
  };
  std::vector<Branch> queue{{2 * rows - 2, 0, rows == 1 ? 0.0 : -1.0}};
  queue.reserve(2 * rows - 1);
  for (int next = 0; next < count(queue); ++next) {
    if (next % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
    const auto [node, id, dropped_at] = queue[next];
    if (node < rows) {
      tree.last_cluster[node] = id;
      tree.drop_level[node] = dropped_at;
      continue;
    }
    const Merge& merge = merges[node - rows];
    const double level = 1 / merge.height;
    const bool splits =
        size_of(merge.left) >= min_cluster_size && size_of(merge.right) >= min_cluster_size;
    if (splits) tree.clusters[id].first_child = count(tree.clusters);
    for (const int side : {merge.left, merge.right}) {
      const int size = size_of(side);
      if (dropped_at >= 0 || (!splits && size >= min_cluster_size)) {
        queue.push_back({side, id, dropped_at});
        continue;
      }
      CondensedTree::Cluster& cluster = tree.clusters[id];
      cluster.death = level;
      if (level > cluster.birth) cluster.stability += (level - cluster.birth) * size;
      queue.push_back(splits ? Branch{side, count(tree.clusters), -1} : Branch{side, id, level});
      if (splits) tree.clusters.push_back({.parent = id, .size = size, .birth = level});
    }
  }
}

}  // namespace cp::inline cluster
