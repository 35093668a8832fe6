#include <algorithm>
#include <utility>

#include "cluster/hierarchy/dendrogram.hpp"

namespace cp::inline cluster {
namespace {

// A larger tree shows only its top, with whole clusters as leaves.
constexpr int kMostLeaves = 2000;

}  // namespace

StagedTree::StagedTree(CutTree tree, Heir heir)
    : tree_(std::move(tree)), order_(tree_.merges.size() + 1), first_places_(2 * rows() - 1) {
  for (int i = rows() - 2; i >= 0; --i) {
    first_places_[merge(i).left] = first_places_[rows() + i];
    first_places_[merge(i).right] = first_places_[rows() + i] + size(merge(i).left);
  }
  for (int row = 0; row < rows(); ++row) order_[first_places_[row]] = row;
  choose_colours(heir);
}

void StagedTree::choose_colours(Heir heir) {
  const auto heir_of = [&](int i) {
    const bool left = heir == Heir::left || size(merge(i).left) >= size(merge(i).right);
    return left ? merge(i).left : merge(i).right;
  };
  colours_.assign(first_places_.size(), kUnassigned);
  int next = 0;
  for (const int node : cluster_nodes(tree_.merges, clusters())) colours_[node] = next++;
  for (int i = cut_stage(); i < rows() - 1; ++i) colours_[rows() + i] = colours_[heir_of(i)];
  for (int i = cut_stage() - 1; i >= 0; --i) {
    if (colours_[rows() + i] == kUnassigned) colours_[rows() + i] = next++;
    colours_[heir_of(i)] = colours_[rows() + i];
  }
}

std::span<const int> StagedTree::members(int node) const {
  return std::span(order_).subspan(first_place(node), size(node));
}

std::vector<int> StagedTree::nodes_at(int stage) const {
  if (stage == rows() - 1) return {2 * rows() - 2};
  std::vector<int> nodes;
  for (int i = stage; i < rows() - 1; ++i) {
    for (const int child : {merge(i).left, merge(i).right}) {
      if (child < rows() + stage) nodes.push_back(child);
    }
  }
  return nodes;
}

std::vector<int> StagedTree::labels_at(int stage) const {
  std::vector<int> labels(rows(), kUnassigned);
  for (const int node : nodes_at(stage)) {
    if (node < rows() && stage < cut_stage()) continue;
    for (const int row : members(node)) labels[row] = colour(node);
  }
  return labels;
}

double StagedTree::cut_height() const {
  if (tree_.threshold) return *tree_.threshold;
  const double below = cut_stage() > 0 ? merge(cut_stage() - 1).height : 0;
  return clusters() == 1 ? 1.05 * below : (below + merge(cut_stage()).height) / 2;
}

Chart StagedTree::chart(int stage, int first_shown, int end_shown, int current) const {
  Chart chart{.id = "dendrogram", .caption = {"hierarchy.chart"}};
  chart.guides.push_back(
      {cut_height(), {"hierarchy.cut", {{"height", cut_height()}}}, "distance_threshold"});

  const int hidden = std::max(rows() - kMostLeaves, 0);
  const int leaves = rows() - hidden;
  Tree& tree = chart.tree;
  if (hidden > 0) {
    tree.leaf_of_row.resize(rows());
    int leaf = 0;
    for (const int node : nodes_at(hidden)) {
      for (const int row : members(node)) tree.leaf_of_row[row] = leaf;
      ++leaf;
    }
  }
  const auto renumbered = [&](int node) {
    if (node >= rows() + hidden) return node - rows() - hidden + leaves;
    return hidden > 0 ? tree.leaf_of_row[members(node)[0]] : node;
  };
  const std::vector<int> labels = labels_at(stage);
  for (int i = hidden; i < rows() - 1; ++i) {
    tree.merges.push_back({.left = renumbered(merge(i).left),
                           .right = renumbered(merge(i).right),
                           .height = merge(i).height,
                           .label = i < stage ? labels[members(rows() + i)[0]] : -1,
                           .shown = i >= first_shown && i < end_shown});
  }
  tree.current = std::max(current - hidden, -1);
  return chart;
}

Frame StagedTree::result() const {
  Frame frame{.labels = labels_at(cut_stage())};
  frame.figures = {{"figure.clusters", clusters()}, {"hierarchy.figure.cut", cut_height()}};
  frame.charts.push_back(chart(cut_stage(), 0, rows() - 1, -1));
  return frame;
}

Message StagedTree::result_message() const {
  int smallest = rows();
  int largest = 0;
  for (const int node : nodes_at(cut_stage())) {
    smallest = std::min(smallest, size(node));
    largest = std::max(largest, size(node));
  }
  return {clusters() == 1       ? "hierarchy.step.uncut"
          : smallest == largest ? "hierarchy.step.cut_evenly"
                                : "hierarchy.step.cut",
          {{"height", cut_height()},
           {"clusters", clusters()},
           {"smallest", smallest},
           {"largest", largest}}};
}

}  // namespace cp::inline cluster
