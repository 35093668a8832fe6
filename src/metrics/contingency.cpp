#include "metrics/contingency.hpp"

#include <cmath>
#include <utility>

#include "core/matrix.hpp"
#include "metrics/groups.hpp"

namespace cp::inline metrics {
namespace {

std::vector<int> sizes_of(const std::vector<int>& labels) {
  std::vector<int> sizes;
  for (const int label : labels) {
    if (label >= count(sizes)) sizes.resize(label + 1);
    ++sizes[label];
  }
  return sizes;
}

double pairs_of(double points) {
  return points * (points - 1);
}

double pairs_within(const std::vector<int>& sizes) {
  double pairs = 0;
  for (const int size : sizes) pairs += pairs_of(size);
  return pairs;
}

}  // namespace

Contingency::Contingency(const std::vector<int>& classes, const std::vector<int>& clusters)
    : points(count(classes)), class_sizes(sizes_of(classes)), cluster_sizes(sizes_of(clusters)) {
  const Groups groups(classes, count(class_sizes));
  std::vector<int> tally(cluster_sizes.size());
  for (int true_class = 0; true_class < count(class_sizes); ++true_class) {
    for (const int row : groups.members(true_class)) ++tally[clusters[row]];
    for (const int row : groups.members(true_class)) {
      const int shared = std::exchange(tally[clusters[row]], 0);
      if (shared > 0) cells.push_back({true_class, clusters[row], shared});
    }
  }
}

PairCounts count_pairs(const Contingency& table) {
  PairCounts pairs;
  for (const Contingency::Cell& cell : table.cells) pairs.both += pairs_of(cell.points);
  pairs.only_clusters = pairs_within(table.cluster_sizes) - pairs.both;
  pairs.only_classes = pairs_within(table.class_sizes) - pairs.both;
  pairs.neither = pairs_of(table.points) - pairs.both - pairs.only_clusters - pairs.only_classes;
  return pairs;
}

double rand_index(const Contingency& table) {
  if (table.is_match()) return 1;
  const PairCounts pairs = count_pairs(table);
  return (pairs.both + pairs.neither) / pairs_of(table.points);
}

double adjusted_rand_index(const Contingency& table) {
  if (table.is_match()) return 1;
  const auto [neither, only_clusters, only_classes, both] = count_pairs(table);
  return 2 * (both * neither - only_classes * only_clusters) /
         ((both + only_classes) * (only_classes + neither) +
          (both + only_clusters) * (only_clusters + neither));
}

double fowlkes_mallows_index(const Contingency& table) {
  const auto [neither, only_clusters, only_classes, both] = count_pairs(table);
  return both == 0 ? 0 : both / std::sqrt((both + only_clusters) * (both + only_classes));
}

}  // namespace cp::inline metrics
