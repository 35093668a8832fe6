#pragma once

#include <cstdint>
#include <vector>

#include "core/run.hpp"
#include "spatial/metric.hpp"
#include "spatial/spanning/merges.hpp"

// Agglomerative clustering (Müllner, "Modern hierarchical, agglomerative clustering algorithms").
//
//   single                       a minimum spanning tree                  O(n) memory
//   ward                         nearest-neighbour chain on centroids     O(n) memory
//   centroid, median             a queue of nearest centroids             O(n) memory
//   complete, average, weighted  nearest-neighbour chain on distances     O(n²) time and memory
//
// Those with linear memory search a k-d tree, and take about O(n log n) time in few columns.
// Ties: a chain starts at the lowest live slot and prefers the cluster that it came from, and then
// the lowest slot, as SciPy's does; a cluster's slot is its highest row. The queue takes the lowest
// slots first, and single linkage follows spanning_tree.hpp.
namespace cp::inline cluster {

enum class Linkage : std::uint8_t { ward, complete, average, single, centroid, median, weighted };

/// Whether it measures between centroids, and so needs the Euclidean metric.
constexpr bool uses_centroids(Linkage linkage) {
  return linkage == Linkage::ward || linkage == Linkage::centroid || linkage == Linkage::median;
}

/// The most rows that it can link within a number of bytes.
int most_linkage_rows(Linkage linkage, int columns, double bytes);

/// One edge a merge, in order, between a row of each cluster; `merges_of` numbers them. Weights
/// ascend, except for centroid and median linkage. For single linkage the rows are the closest
/// pair.
Run link_clusters(const Matrix& X, Linkage linkage, Metric metric, std::vector<Edge>& edges);

/// Puts the lower node of each merge on the left, as SciPy does.
void order_children(std::vector<Merge>& merges);

}  // namespace cp::inline cluster
