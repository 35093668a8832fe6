#pragma once

#include <vector>

#include "core/run.hpp"

namespace cp::inline spatial {

/// A link between two rows.
struct Edge {
  int from = 0;
  int to = 0;
  double weight = 0;
};

/// A row of SciPy's linkage matrix. Of n rows, row i is node i, and merge i makes node n + i.
struct Merge {
  int left = 0;
  int right = 0;
  double height = 0;
  /// The rows under it.
  int size = 0;
};

/// Joins the rows along the edges of a tree that spans them, in the order given. Merge i has the
/// cluster of `edges[i].from` on its left.
Run find_merges(const std::vector<Edge>& edges, std::vector<Merge>& merges);
/// The same without checkpoints.
std::vector<Merge> merges_of(const std::vector<Edge>& edges);

}  // namespace cp::inline spatial
