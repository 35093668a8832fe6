#include <algorithm>
#include <utility>

#include "cluster/hierarchy/declarations.hpp"

namespace cp::inline cluster {
namespace {

/// Where the tree is cut: exactly one of the two is given.
struct Cut {
  std::optional<int> n_clusters;
  std::optional<double> distance_threshold;
};

}  // namespace

Parameter cut_count_parameter() {
  return parameter("n_clusters", &Cut::n_clusters,
                   {.initial = 2,
                    .range = at_least(1),
                    .control = {.place = Control::Place::main,
                                .low = 1,
                                .high = 12,
                                .replaces = "distance_threshold"},
                    .counts = true});
}

Parameter cut_height_parameter() {
  return parameter("distance_threshold", &Cut::distance_threshold,
                   {.range = at_least(0),
                    .control = {.place = Control::Place::more,
                                .low = 0.005,
                                .high = 20,
                                .logarithmic = true,
                                .unit = Control::Unit::span,
                                .replaces = "n_clusters"}});
}

std::vector<Output> tree_outputs() {
  return {kLabels,
          kClusterCount,
          {"n_leaves_", "number"},
          {"children_", "Tensor"},
          {"distances_", "Float64Array"}};
}

void require_one_cut(const Arguments& arguments, int rows) {
  const auto [clusters, threshold] = arguments.read<Cut>();
  if (!clusters && !threshold) throw Error(Error::kInvalidParameter, {"hierarchy.error.no_cut"});
  if (!clusters) return;
  if (threshold) {
    throw Error(Error::kInvalidParameter,
                {"hierarchy.error.two_cuts", {{"clusters", *clusters}, {"threshold", *threshold}}});
  }
  require_at_most_rows("n_clusters", *clusters, rows);
}

CutTree cut_and_report(std::vector<Merge> merges, const Arguments& arguments, Model& model,
                       bool undo_all_above) {
  const auto [clusters, threshold] = arguments.read<Cut>();
  CutTree tree{std::move(merges), clusters.value_or(0)};
  if (threshold) {
    tree.threshold = threshold;
    const auto is_above = [height = *threshold](const Merge& merge) {
      return merge.height >= height;
    };
    tree.clusters = undo_all_above
                        ? 1 + static_cast<int>(std::ranges::count_if(tree.merges, is_above))
                        : clusters_below(tree.merges, *threshold);
  }
  std::vector<int> children;
  std::vector<double> heights;
  for (const Merge& merge : tree.merges) {
    children.push_back(merge.left);
    children.push_back(merge.right);
    heights.push_back(merge.height);
  }
  model.attributes = {kLabels(cut_labels(tree.merges, tree.clusters)),
                      kClusterCount(tree.clusters),
                      {"n_leaves_", count(tree.merges) + 1},
                      kChildren(Value(std::move(children), {count(tree.merges), 2})),
                      {"distances_", std::move(heights)}};
  return tree;
}

Record suggest_cut(const Arguments& arguments, const Record& /*chosen*/) {
  if (arguments.read<Cut>().distance_threshold) return {{"n_clusters", Value()}};
  return {{"n_clusters", std::min(3, arguments.X().rows)}};
}

}  // namespace cp::inline cluster
