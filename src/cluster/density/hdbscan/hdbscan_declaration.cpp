#include <algorithm>

#include "cluster/density/declarations.hpp"
#include "cluster/density/hdbscan/hdbscan_story.hpp"
#include "cluster/label_counts.hpp"
#include "core/rounding.hpp"
#include "declaration/arguments.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/spanning/disjoint_sets.hpp"

namespace cp::inline cluster {
namespace {

HdbscanOptions read_options(const Record& arguments, const Matrix& X) {
  const char* samples_name =
      arguments["min_samples"].is_none() ? "min_cluster_size" : "min_samples";
  require_at_most_rows(arguments, samples_name, X.rows);
  const Value& largest = arguments["max_cluster_size"];
  return {.min_cluster_size = arguments["min_cluster_size"].integer(),
          .min_samples = arguments[samples_name].integer(),
          .max_cluster_size = largest.is_none() ? X.rows : largest.integer(),
          .cluster_selection_epsilon = arguments["cluster_selection_epsilon"].number(),
          .alpha = arguments["alpha"].number(),
          .leaves = arguments["cluster_selection_method"].is("leaf"),
          .allow_single_cluster = arguments["allow_single_cluster"].flag(),
          .metric = read_metric(arguments, X)};
}

/// Means weighted by probability, summed relative to the first row for precision.
Matrix centroids_of(const Matrix& X, const HdbscanResult& result) {
  Matrix centroids(count_clusters(result.labels), X.cols);
  std::vector<double> totals(centroids.rows);
  for (int row = 0; row < X.rows; ++row) {
    const int label = result.labels[row];
    if (label < 0) continue;
    const double weight = result.probabilities[row];
    totals[label] += weight;
    for (int j = 0; j < X.cols; ++j) centroids(label, j) += weight * (X(row, j) - X(0, j));
  }
  for (int label = 0; label < centroids.rows; ++label) {
    for (int j = 0; j < X.cols; ++j)
      centroids(label, j) = X(0, j) + centroids(label, j) / totals[label];
  }
  return centroids;
}

/// Row i describes the edge that leads to row i + 1 of `X`: where it starts, and its weight.
Matrix tree_table(const std::vector<Edge>& edges) {
  Matrix table(count(edges), 2);
  for (const auto [from, to, weight] : edges) {
    table(to - 1, 0) = from;
    table(to - 1, 1) = weight;
  }
  return table;
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const HdbscanOptions options = read_options(arguments, X);
  HdbscanResult result;
  co_await hdbscan(X, options, result);
  model.attributes.merge(
      {{"labels_", result.labels},
       {"probabilities_", result.probabilities},
       {"centroids_", arguments["store_centers"].is_none() ? Value() : centroids_of(X, result)},
       {"_spanning_tree", tree_table(result.edges)}});
  if (!model.watched) co_return;
  model.cache = SelectedTree{result.tree, result.holders};
  model.story = hdbscan_story(arguments["X"].shared_matrix(), options, std::move(result));
}

Value dbscan_clustering(const Record& arguments, Model& model) {
  const Matrix& tree = model.attributes["_spanning_tree"].matrix();
  const double cut = arguments["cut_distance"].number();
  const int min_size = arguments["min_cluster_size"].integer();
  DisjointSets groups(tree.rows + 1);
  for (int i = 0; i < tree.rows; ++i) {
    if (tree(i, 1) < cut) groups.unite(static_cast<int>(tree(i, 0)), i + 1);
  }
  std::vector<int> labels(tree.rows + 1, kNoise);
  for (int row = 0, next = 0; row < count(labels); ++row) {
    if (groups.size_of(row) < min_size) continue;
    int& label = labels[groups.find(row)];
    if (label == kNoise) label = next++;
    labels[row] = label;
  }
  return labels;
}

int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (40.0 * columns + 240));
}

Record suggest(const Record& arguments, const Record& /*chosen*/) {
  const int rows = arguments["X"].matrix().rows;
  const int size = std::max(std::clamp(rows / 4, 2, 5), rows / 20);
  return {{"min_cluster_size", static_cast<int>(round_to_digits(size, 2))},
          {"min_samples", std::min(rows, std::clamp(rows / 5, 2, rows > 3000 ? 10 : 5))}};
}

}  // namespace

Estimator hdbscan_estimator() {
  using enum Control::Place;
  constexpr unsigned kOptionalCount = takes::integer | takes::none;
  Parameters parameters{
      {.name = "min_cluster_size",
       .types = takes::integer,
       .initial = 5,
       .range = at_least(2),
       .control = {main, 2, 500, true}},
      {.name = "min_samples",
       .types = kOptionalCount,
       .range = at_least(1),
       .control = {main, 1, 50}},
      {.name = "cluster_selection_method",
       .initial = "eom",
       .choices = {"eom", "leaf"},
       .control = {more}},
      {.name = "cluster_selection_epsilon",
       .types = takes::real,
       .initial = 0,
       .range = at_least(0),
       .control = {more, 0, 0.3, false, Control::Unit::span}},
      {.name = "allow_single_cluster", .types = takes::flag, .initial = false, .control = {more}},
      {.name = "max_cluster_size", .types = kOptionalCount, .range = at_least(1)},
      {.name = "alpha", .types = takes::real, .initial = 1, .range = between(1e-6, 1e6)},
      {.name = "store_centers", .types = takes::none, .choices = {"centroid"}},
      {.name = "copy", .types = takes::flag, .initial = true},
      metric_parameter(),
      minkowski_p_parameter()};
  const Signature cut{
      {{.name = "cut_distance", .types = takes::real, .range = between(0, kInfinity)}},
      {{.name = "min_cluster_size", .types = takes::integer, .initial = 5, .range = at_least(1)}},
      "Int32Array"};
  return {.spec = {"hdbscan", "HDBSCAN", with_search_hints(std::move(parameters), 40), 6},
          .outputs = {{"labels_", "Int32Array"},
                      {"probabilities_", "Float64Array"},
                      {"centroids_", "Tensor | null"}},
          .methods = {{"dbscan_clustering", cut, dbscan_clustering}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest};
}

}  // namespace cp::inline cluster
