#pragma once

#include <cstdint>
#include <vector>

#include "cluster/density/hdbscan/condensed_tree.hpp"
#include "core/run.hpp"
#include "spatial/metric.hpp"

// HDBSCAN (Campello, Moulavi and Sander, 2013; the distance threshold is from Malzer and Baum,
// 2020): core distances, the spanning tree of mutual reachability, its condensed hierarchy, and a
// selection from that. About O(n log n) in few columns, in linear memory.
// Equally heavy edges are common, and merge in the order in which a walk from row 0 meets them.
// scikit-learn's order depends on the processor, so a point that ties two clusters may differ.
namespace cp::inline cluster {

struct HdbscanOptions {
  int min_cluster_size = 0;
  /// At most the number of rows.
  int min_samples = 0;
  int max_cluster_size = 0;
  double cluster_selection_epsilon = 0;
  /// Distances are divided by it; core distances are not.
  double alpha = 1;
  /// Select the leaves of the hierarchy, instead of by excess of mass.
  bool leaves = false;
  bool allow_single_cluster = false;
  Metric metric;
};

/// How a cluster of the hierarchy fared against the best choice among its descendants.
struct Verdict {
  enum class Kind : std::uint8_t { leaf, steadier, less_steady, too_large, barred };
  Kind kind = Kind::barred;
  /// The summed stability of that choice.
  double rival = 0;

  bool wins() const { return kind == Kind::leaf || kind == Kind::steadier; }
};

struct HdbscanResult {
  std::vector<int> labels;
  std::vector<double> probabilities;
  std::vector<double> core_distances;
  /// Lightest first.
  std::vector<Edge> edges;
  CondensedTree tree;
  /// For each cluster of the tree: its verdict, and the selected cluster that holds it, or -1.
  std::vector<Verdict> verdicts;
  std::vector<int> holders;
};

/// What a watched fit leaves in its model's cache, for the chart of the tree.
struct SelectedTree {
  CondensedTree tree;
  std::vector<int> holders;
};

Run hdbscan(const Matrix& X, const HdbscanOptions& options, HdbscanResult& result);

/// For each cluster, the highest chosen one among itself and its ancestors, or -1.
std::vector<int> highest_chosen(const CondensedTree& tree, const std::vector<bool>& chosen);

}  // namespace cp::inline cluster
