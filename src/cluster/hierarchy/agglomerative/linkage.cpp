#include "cluster/hierarchy/agglomerative/linkage.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "cluster/hierarchy/agglomerative/live_clusters.hpp"
#include "core/share_of_progress.hpp"
#include "spatial/paced_sort.hpp"
#include "spatial/pairs/distance_table.hpp"
#include "spatial/spanning/spanning_tree.hpp"

namespace cp::inline cluster {
namespace {

// Walks from neighbour to neighbour until two are each other's nearest, and merges those. No merge
// brings a cluster nearer to a third, so sorting the merges gives the greedy order.
Run follow_chains(LiveClusters& clusters, std::vector<Edge>& edges) {
  std::vector<int> chain;
  while (count(edges) < clusters.slots() - 1) {
    if (clusters.is_stale()) co_await clusters.refresh();
    if (chain.empty()) chain.push_back(clusters.first());
    const int tip = chain.back();
    const int previous = count(chain) > 1 ? chain[count(chain) - 2] : kNoSlot;
    // Rounding can lead a chain back into itself, which leaves a merged slot further down.
    if (clusters.size(tip) == 0 || (previous != kNoSlot && clusters.size(previous) == 0)) {
      chain.clear();
      continue;
    }
    const Neighbour nearest = clusters.nearest(tip, previous);
    if (nearest.row == previous) {
      edges.push_back({previous, tip, nearest.distance});
      clusters.merge(previous, tip);
      chain.resize(chain.size() - 2);
    } else {
      chain.push_back(nearest.row);
    }
    if (clusters.due()) co_yield Checkpoint{1.0 * count(edges) / clusters.slots()};
  }
  co_await paced_sort_by(edges, [](const Edge& edge) { return edge.weight; });
}

/// Two slots, with the sizes that they had when they were measured.
struct Candidate {
  Neighbour nearest;
  int slot = 0;
  int size = 0;
  int nearest_size = 0;

  /// Whether it waits longer in the queue.
  bool operator<(const Candidate& other) const {
    return Neighbour{other.nearest.distance, other.slot} < Neighbour{nearest.distance, slot};
  }
};

// Of the two closest clusters, the one that searched last saw the other, so the queue's front is
// either the closest pair or out of date.
Run merge_closest_pairs(LiveClusters& clusters, std::vector<Edge>& edges) {
  std::priority_queue<Candidate> queue;
  const auto is_done = [&] { return count(edges) == clusters.slots() - 1; };
  const auto search = [&](int slot) {
    if (is_done() || clusters.size(slot) == 0) return;
    const Neighbour nearest = clusters.nearest(slot, kNoSlot);
    queue.push({nearest, slot, clusters.size(slot), clusters.size(nearest.row)});
  };
  for (int slot = 0; slot < clusters.slots(); ++slot) {
    if (clusters.is_stale()) co_await clusters.refresh();
    search(slot);
    if (clusters.due()) co_yield Checkpoint{0};
  }
  while (!is_done()) {
    if (clusters.is_stale()) co_await clusters.refresh();
    const auto [nearest, slot, size, nearest_size] = queue.top();
    queue.pop();
    if (clusters.size(slot) != size) continue;
    if (clusters.size(nearest.row) == nearest_size) {
      edges.push_back({slot, nearest.row, nearest.distance});
      clusters.merge(slot, nearest.row);
      search(std::max(slot, nearest.row));
    } else {
      search(slot);
    }
    if (clusters.due()) co_yield Checkpoint{1.0 * count(edges) / clusters.slots()};
  }
}

}  // namespace

int most_linkage_rows(Linkage linkage, int columns, double bytes) {
  const double linear = bytes / (48.0 * columns + 250);
  if (linkage == Linkage::single || uses_centroids(linkage)) return static_cast<int>(linear);
  // At most half of the rows hold a row of distances at once.
  return static_cast<int>(std::min(linear, std::sqrt(2 * bytes / sizeof(double))));
}

Run link_clusters(const Matrix& X, Linkage linkage, Metric metric, std::vector<Edge>& edges) {
  edges.clear();
  if (linkage == Linkage::single) {
    NeighbourIndex index;
    // Small leaves soon lie within one component, and are then skipped.
    co_await index.build(X, metric, KdTree::kUsualLeafSize);
    co_await minimum_spanning_tree(index, {}, edges);
    co_return;
  }
  std::unique_ptr<LiveClusters> clusters;
  double done = 0;
  if (uses_centroids(linkage)) {
    co_await centroid_clusters(X, linkage, edges, clusters);
  } else {
    if (DistanceTable::pays(metric, X.cols)) done = 0.7;
    co_await as_share(0, done, distance_clusters(X, linkage, metric, clusters));
  }
  const bool can_chain = linkage != Linkage::centroid && linkage != Linkage::median;
  co_await as_share(done, 1, (can_chain ? follow_chains : merge_closest_pairs)(*clusters, edges));
}

void order_children(std::vector<Merge>& merges) {
  for (Merge& merge : merges) {
    if (merge.left > merge.right) std::swap(merge.left, merge.right);
  }
}

}  // namespace cp::inline cluster
