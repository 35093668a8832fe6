#pragma once

#include <optional>
#include <vector>

#include "spatial/spanning/merges.hpp"

// A tree is cut by undoing its last merges, never by height, because heights need not ascend.
namespace cp::inline cluster {

/// A tree, and where it is cut.
struct CutTree {
  std::vector<Merge> merges;
  int clusters = 1;
  /// The height that chose `clusters`, if one did.
  std::optional<double> threshold;
};

/// The clusters that are left if merging stops before the first merge at or above a height.
int clusters_below(const std::vector<Merge>& merges, double threshold);

/// The node of each cluster, in the order of scikit-learn's labels.
std::vector<int> cluster_nodes(const std::vector<Merge>& merges, int clusters);

/// The label of each row.
std::vector<int> cut_labels(const std::vector<Merge>& merges, int clusters);

}  // namespace cp::inline cluster
