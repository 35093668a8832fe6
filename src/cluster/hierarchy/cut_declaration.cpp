#include <algorithm>
#include <utility>

#include "cluster/hierarchy/declarations.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline cluster {

Parameter cut_count_parameter() {
  return {
      .name = "n_clusters",
      .types = takes::integer | takes::none,
      .initial = 2,
      .range = at_least(1),
      .control = {
          .place = Control::Place::main, .low = 1, .high = 12, .replaces = "distance_threshold"}};
}

Parameter cut_height_parameter() {
  return {.name = "distance_threshold",
          .types = takes::real | takes::none,
          .range = at_least(0),
          .control = {.place = Control::Place::more,
                      .low = 0.005,
                      .high = 20,
                      .logarithmic = true,
                      .unit = Control::Unit::span,
                      .replaces = "n_clusters"}};
}

std::vector<Output> tree_outputs() {
  return {{"labels_", "Int32Array"},
          {"n_clusters_", "number"},
          {"n_leaves_", "number"},
          {"children_", "Tensor"},
          {"distances_", "Float64Array"}};
}

void require_one_cut(const Record& arguments, int rows) {
  const Value& clusters = arguments["n_clusters"];
  const Value& threshold = arguments["distance_threshold"];
  if (clusters.is_none() && threshold.is_none()) {
    throw Error(Error::kInvalidParameter, {"hierarchy.error.no_cut"});
  }
  if (clusters.is_none()) return;
  if (!threshold.is_none()) {
    throw Error(Error::kInvalidParameter,
                {"hierarchy.error.two_cuts", {{"clusters", clusters}, {"threshold", threshold}}});
  }
  require_at_most_rows(arguments, "n_clusters", rows);
}

CutTree cut_and_report(std::vector<Merge> merges, const Record& arguments, Model& model) {
  CutTree tree{std::move(merges), arguments["n_clusters"].integer()};
  if (const Value& threshold = arguments["distance_threshold"]; threshold.is_number()) {
    tree.threshold = threshold.number();
    tree.clusters = clusters_below(tree.merges, threshold.number());
  }
  std::vector<int> children;
  std::vector<double> heights;
  for (const Merge& merge : tree.merges) {
    children.push_back(merge.left);
    children.push_back(merge.right);
    heights.push_back(merge.height);
  }
  model.attributes = {{"labels_", cut_labels(tree.merges, tree.clusters)},
                      {"n_clusters_", tree.clusters},
                      {"n_leaves_", count(tree.merges) + 1},
                      {"children_", Value(std::move(children), {count(tree.merges), 2})},
                      {"distances_", std::move(heights)}};
  return tree;
}

Record suggest_cut(const Record& arguments, const Record& chosen) {
  if (chosen["distance_threshold"].is_number()) return {{"n_clusters", Value()}};
  return {{"n_clusters", std::min(3, arguments["X"].matrix().rows)}};
}

}  // namespace cp::inline cluster
