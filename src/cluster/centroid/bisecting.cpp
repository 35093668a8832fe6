#include "cluster/centroid/bisecting.hpp"

#include <numeric>

#include "spatial/distance.hpp"

namespace cp::inline cluster {
namespace {

// The place in `leaves` of the next cluster to split.
int choose_leaf(const BisectingResult& tree, bool by_size) {
  const auto urgency = [&](int place) {
    const BisectingResult::Node& node = tree.nodes[tree.leaves[place]];
    const bool spread = node.inertia > 0 && node.size > 1;
    return std::pair<bool, double>(spread, by_size || !spread ? node.size : node.inertia);
  };
  int chosen = 0;
  for (int place = 1; place < count(tree.leaves); ++place) {
    if (urgency(place) > urgency(chosen)) chosen = place;
  }
  return chosen;
}

void add_node(const Matrix& X, Weights weights, const std::vector<int>& rows, const double* centre,
              BisectingResult& tree) {
  double inertia = 0;
  for (const int i : rows) {
    inertia += weight_of(weights, i) * squared_distance(X.row(i), centre, X.cols);
  }
  tree.nodes.push_back({.size = count(rows), .inertia = inertia});
  tree.node_centres.append_row(centre);
}

void number_leaves(const std::vector<std::vector<int>>& members, BisectingResult& tree) {
  tree.labels.resize(tree.nodes[0].size);
  for (int label = 0; label < count(tree.leaves); ++label) {
    const int leaf = tree.leaves[label];
    for (const int row : members[leaf]) tree.labels[row] = label;
    tree.nodes[leaf].label = label;
    tree.inertia += tree.nodes[leaf].inertia;
  }
  for (int node = count(tree.nodes) - 1; node >= 0; --node) {
    const int left = tree.nodes[node].left;
    if (left > 0) tree.nodes[node].label = tree.nodes[left].label;
  }
}

}  // namespace

Run bisecting_kmeans(const Matrix& X, const BisectingOptions& options, RandomState& random,
                     BisectingResult& result) {
  const Weights weights = options.kmeans.weights;
  KMeansOptions halving = options.kmeans;
  halving.n_clusters = 2;
  halving.absolute_tol = true;
  halving.least_gain = 1e-6;

  std::vector<std::vector<int>> members{std::vector<int>(X.rows)};
  const Matrix mean = ClusterSums(X, weights, members[0], 1).means();
  std::iota(members[0].begin(), members[0].end(), 0);
  result = {.node_centres = Matrix(0, X.cols), .leaves = {0}};
  add_node(X, weights, members[0], mean.row(0), result);

  while (count(result.leaves) < options.kmeans.n_clusters) {
    co_yield Checkpoint{static_cast<double>(count(result.splits)) / options.kmeans.n_clusters};
    const int place = choose_leaf(result, options.by_size);
    const int parent = result.leaves[place];
    const std::vector<int> rows = std::move(members[parent]);
    const Matrix points = take_rows(X, rows);
    halving.weights = take_weights(weights, rows);
    KMeansResult halves;
    co_await kmeans(points, halving, random, halves);
    if (halves.ending == KMeansResult::Ending::max_iter) result.converged = false;

    const int left = count(result.nodes);
    members.resize(left + 2);
    for (int i = 0; i < count(rows); ++i) members[left + halves.labels[i]].push_back(rows[i]);
    for (const int side : {0, 1}) {
      add_node(X, weights, members[left + side], halves.centres.row(side), result);
    }
    result.nodes[parent].left = left;
    result.splits.push_back(parent);
    result.leaves[place] = left + 1;
    result.leaves.insert(result.leaves.begin() + place, left);
  }
  number_leaves(members, result);
}

}  // namespace cp::inline cluster
