#pragma once

#include <vector>

namespace cp::inline metrics {

/// How many points each true class shares with each cluster. Only the cells above 0 are kept, so
/// it takes O(n) time and memory for any number of labels.
struct Contingency {
  struct Cell {
    int true_class = 0;
    int cluster = 0;
    int points = 0;
  };

  /// Both have the same length, and use each label from 0 up to their greatest.
  Contingency(const std::vector<int>& classes, const std::vector<int>& clusters);

  /// Whether the two differ only in the names of their labels.
  bool is_match() const {
    return cells.size() == class_sizes.size() && cells.size() == cluster_sizes.size();
  }

  int points = 0;
  std::vector<int> class_sizes;
  std::vector<int> cluster_sizes;
  std::vector<Cell> cells;
};

/// Ordered pairs of different points, by which labelling puts them together.
struct PairCounts {
  double neither = 0;
  double only_clusters = 0;
  double only_classes = 0;
  double both = 0;
};

PairCounts count_pairs(const Contingency& table);
/// The share of pairs on which the two agree (Rand, 1971).
double rand_index(const Contingency& table);
/// The same, adjusted so that chance scores 0 (Hubert and Arabie, 1985).
double adjusted_rand_index(const Contingency& table);
/// The geometric mean of the precision and the recall of pairs (Fowlkes and Mallows, 1983).
double fowlkes_mallows_index(const Contingency& table);

}  // namespace cp::inline metrics
