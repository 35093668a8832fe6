#include <algorithm>
#include <cmath>

#include "cluster/density/hdbscan/hdbscan_centres.hpp"
#include "cluster/density/hdbscan/hdbscan_story.hpp"
#include "core/rounding.hpp"
#include "declaration/declaration.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/spanning/disjoint_sets.hpp"

namespace cp::inline cluster {
namespace {

constexpr Attribute<Matrix> kSpanningTree{"_spanning_tree"};

struct Settings {
  std::optional<int> min_samples;
  std::optional<int> max_cluster_size;
  std::string store_centers;
};

/// The arguments of `dbscan_clustering`.
struct Cut {
  double cut_distance = 0;
  int min_cluster_size = 0;
};

HdbscanOptions read_options(const Arguments& arguments, const Matrix& X) {
  auto options = arguments.read<HdbscanOptions>();
  const auto settings = arguments.read<Settings>();
  options.min_samples = settings.min_samples.value_or(options.min_cluster_size);
  require_at_most_rows(settings.min_samples ? "min_samples" : "min_cluster_size",
                       options.min_samples, X.rows);
  options.max_cluster_size = settings.max_cluster_size.value_or(X.rows);
  return options;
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

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const MeasuredRows rows = measured_rows(arguments, arguments.shared_X(), Symmetry::needed);
  HdbscanOptions options = read_options(arguments, X);
  options.metric = rows.metric;
  const std::string centres = arguments.read<Settings>().store_centers;
  if (!centres.empty() && rows.metric.is_precomputed()) {
    throw Error(Error::kInvalidParameter,
                {"library.error.no_places",
                 {{"name", "store_centers"}, {"value", centres}, {"instead", "null"}}});
  }
  HdbscanResult result;
  co_await hdbscan(*rows.points, options, result);
  const bool has_centroids = centres == "centroid" || centres == "both";
  const bool has_medoids = centres == "medoid" || centres == "both";
  Matrix medoids;
  if (has_medoids) co_await weighted_medoids(X, result, rows.metric, medoids);
  model.attributes.merge({kLabels(result.labels),
                          {"probabilities_", result.probabilities},
                          {"centroids_", has_centroids ? weighted_centroids(X, result) : Value()},
                          {"medoids_", has_medoids ? medoids : Value()},
                          kSpanningTree(tree_table(result.edges))});
  if (!model.watched) co_return;
  model.cache.keep(SelectedTree{result.tree, result.holders});
  model.story = hdbscan_story(rows.points, options, std::move(result));
}

Value dbscan_clustering(const Arguments& arguments, Model& model) {
  const auto wanted = arguments.read<Cut>();
  const Matrix& tree = model[kSpanningTree];
  const double cut = wanted.cut_distance;
  const int min_size = wanted.min_cluster_size;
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

int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (40.0 * columns + 240));
}

Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  const int rows = arguments.X().rows;
  // Larger data has more clusters as well as larger ones, so a fixed share would merge them.
  const int most = std::max(20, static_cast<int>(std::sqrt(rows) / 2));
  const int size = std::clamp(rows / 20, std::clamp(rows / 4, 2, 5), most);
  return {{"min_cluster_size", static_cast<int>(round_to_digits(size, 2))},
          {"min_samples", std::min(rows, std::clamp(rows / 5, 2, rows > 3000 ? 10 : 5))}};
}

}  // namespace

Estimator declare_hdbscan() {
  using enum Control::Place;

  Parameters parameters{
      parameter("min_cluster_size", &HdbscanOptions::min_cluster_size,
                {.initial = 5, .range = at_least(2), .control = {main, 2, 500, true}}),
      parameter("min_samples", &Settings::min_samples,
                {.range = at_least(1), .control = {main, 1, 50}}),
      parameter("cluster_selection_method", &HdbscanOptions::leaves,
                {.initial = "eom", .choices = {"eom", "leaf"}, .control = {more}}),
      parameter("cluster_selection_epsilon", &HdbscanOptions::cluster_selection_epsilon,
                {.initial = 0,
                 .range = at_least(0),
                 .control = {more, 0, 0.3, false, Control::Unit::span}}),
      parameter("allow_single_cluster", &HdbscanOptions::allow_single_cluster,
                {.initial = false, .control = {more}}),
      parameter("max_cluster_size", &Settings::max_cluster_size, {.range = at_least(1)}),
      parameter("alpha", &HdbscanOptions::alpha, {.initial = 1, .range = between(1e-6, 1e6)}),
      parameter(
          "store_centers", &Settings::store_centers,
          {.types = takes::none, .choices = {"centroid"}, .library_choices = {"medoid", "both"}}),
      {.name = "copy", .types = takes::flag, .initial = true},
      metric_or_table_parameter(),
      minkowski_p_parameter()};
  const Signature cut{
      {parameter("cut_distance", &Cut::cut_distance, {.range = between(0, kInfinity)})},
      {parameter("min_cluster_size", &Cut::min_cluster_size, {.initial = 5, .range = at_least(1)})},
      "Int32Array"};
  return {.spec = {.id = "hdbscan",
                   .name = "HDBSCAN",
                   .parameters = with_search_hints(std::move(parameters), 40),
                   .code_lines = 6,
                   .idea = "density",
                   .best_data = "unequal",
                   .contrast = 6},
          .outputs = {kLabels,
                      {"probabilities_", "Float64Array"},
                      {"centroids_", "Tensor | null"},
                      {"medoids_", "Tensor | null"}},
          .methods = {{"dbscan_clustering", cut, dbscan_clustering}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .capabilities = has::condensed_tree,
          .sklearn = {.module = "cluster",
                      .caveat = "script.ties",
                      .spelt_out = {{"copy", true}},
                      .wraps_p = true}};
}

}  // namespace cp::inline cluster
