#include <algorithm>
#include <cmath>

#include "cluster/graph/spectral.hpp"
#include "core/rounding.hpp"
#include "declaration/declaration.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline cluster {
namespace {

using Place = Control::Place;

struct Settings {
  int n_clusters = 0;
  std::string affinity;
  int n_neighbors = 0;
  double gamma = 0;
  int n_init = 0;
  std::optional<int> n_components;
};

bool is_rbf(const Arguments& arguments) {
  return arguments.read<Settings>().affinity == "rbf";
}

int components_of(const Arguments& arguments) {
  const auto settings = arguments.read<Settings>();
  return settings.n_components.value_or(settings.n_clusters);
}

Value affinity_matrix(const AffinityGraph& graph) {
  if (graph.dense) return graph.dense;
  return Record{{"data", graph.sparse.values},
                {"indices", graph.sparse.columns},
                {"indptr", graph.sparse.starts}};
}

void warn(const Arguments& arguments, const SpectralResult& result,
          std::vector<Message>& warnings) {
  const auto settings = arguments.read<Settings>();
  const Record values{
      {"pieces", result.pieces},
      {"unlinked", result.unlinked_rows},
      {"k", settings.n_clusters},
      {"remedy", is_rbf(arguments) ? "spectral.remedy.gamma" : "spectral.remedy.n_neighbors"}};
  if (result.pieces > settings.n_clusters) {
    warnings.push_back({"spectral.warning.pieces", values});
  } else if (result.unlinked_rows > 0 && result.pieces > 1) {
    warnings.push_back({"spectral.warning.unlinked", values});
  }
  if (!result.converged) warnings.push_back({"spectral.warning.unsettled", values});
}

Run fit(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  require_at_most_rows("n_clusters", settings.n_clusters, X.rows);
  require_at_most_rows("n_components", components_of(arguments), X.rows);
  AffinityGraph graph;
  Message building;
  if (is_rbf(arguments)) {
    building = {"spectral.step.rbf", {{"gamma", settings.gamma}}};
    co_await rbf_graph(X, settings.gamma, graph);
  } else {
    require_at_most_rows("n_neighbors", settings.n_neighbors, X.rows);
    const int neighbours = settings.n_neighbors;
    building = {"spectral.step.neighbours", {{"others", neighbours - 1}}};
    co_await neighbour_graph(X, neighbours, graph);
  }

  const SpectralOptions options{
      .n_components = components_of(arguments),
      .kmeans = {
          .n_clusters = settings.n_clusters, .n_init = settings.n_init, .watched = model.watched}};
  RandomState random = random_state(arguments);
  SpectralResult result;
  co_await spectral_clustering(graph, options, random, result);
  model.attributes = {kLabels(result.clusters.labels),
                      {"affinity_matrix_", affinity_matrix(graph)}};
  warn(arguments, result, model.warnings);
  if (model.watched) {
    model.story = spectral_story(arguments.shared_X(), graph, std::move(building), options,
                                 std::move(result));
  }
}

int max_dense_rows(double row_bytes) {
  // The affinities, the Laplacian and its factor.
  constexpr double kPairBytes = 8 + 12 + 4;
  const double half = row_bytes / kPairBytes / 2;
  return static_cast<int>(std::sqrt(half * half + kMemoryBudget / kPairBytes) - half);
}

int max_rows(const Arguments& arguments, int columns) {
  const auto settings = arguments.read<Settings>();
  const double vectors = std::max(settings.n_clusters, components_of(arguments));
  const double row_bytes = 16.0 * columns + 64 * vectors + 300;
  if (is_rbf(arguments)) return max_dense_rows(row_bytes);
  const double link_bytes = 80.0 * settings.n_neighbors;
  return static_cast<int>((kMemoryBudget - kSpectralFactorBytes) / (row_bytes + link_bytes));
}

/// A kernel that has fallen to about 5% at a typical row's last neighbour.
double suggested_gamma(const Matrix& X, int neighbours) {
  constexpr int kProbes = 64;
  const NeighbourIndex index(X);
  const int probes = std::min(X.rows, kProbes);
  double log_total = 0;
  int measured = 0;
  for (int probe = 0; probe < probes; ++probe) {
    const double reach = index.nearest(X.row(probe * X.rows / probes), neighbours).back().distance;
    if (reach < 1e-100) continue;
    log_total += std::log(reach);
    ++measured;
  }
  return measured == 0 ? 1 : round_to_digits(3 * std::exp(-2 * log_total / measured), 2);
}

/// The pieces of the neighbour graph, if it falls into a few; otherwise the classic cut in two.
int suggested_clusters(const Matrix& X, int neighbours) {
  constexpr int kMostCells = 6000;
  if (X.rows < 2 || count(X.data) > kMostCells) return std::clamp(X.rows, 1, 2);
  AffinityGraph graph;
  neighbour_graph(X, neighbours, graph).finish();
  Pieces pieces;
  find_pieces(graph.sparse, pieces).finish();
  return pieces.size() <= 10 ? std::max(pieces.size(), 2) : 2;
}

Record suggest(const Arguments& arguments, const Record& chosen) {
  // Weights that fade see through noisy gaps that plain links bridge, but they cost n².
  constexpr int kMostDenseRows = 1000;
  const Matrix& X = arguments.X();
  const int neighbours = std::clamp(static_cast<int>(std::ceil(std::sqrt(X.rows))), 1, 10);
  const bool rbf = chosen.has("affinity") ? is_rbf(arguments) : X.rows <= kMostDenseRows;
  Record suggested{{"affinity", rbf ? "rbf" : "nearest_neighbors"}, {"n_neighbors", neighbours}};
  if (!chosen.has("n_clusters")) suggested.set("n_clusters", suggested_clusters(X, neighbours));
  if (rbf && !chosen.has("gamma") && !X.empty() && X.rows <= max_dense_rows(0)) {
    suggested.set("gamma", suggested_gamma(X, neighbours));
  }
  return suggested;
}

Parameters parameters() {
  return {parameter("n_clusters", &Settings::n_clusters,
                    {.initial = 8,
                     .range = at_least(1),
                     .control = {.place = Place::main, .low = 1, .high = 12},
                     .counts = true}),
          parameter("affinity", &Settings::affinity,
                    {.initial = "rbf",
                     .choices = {"rbf", "nearest_neighbors"},
                     .control = {.place = Place::main},
                     .playground = "nearest_neighbors"}),
          parameter("n_neighbors", &Settings::n_neighbors,
                    {.initial = 10,
                     .range = at_least(1),
                     .control = {.place = Place::main,
                                 .low = 2,
                                 .high = 50,
                                 .only_if = "affinity=nearest_neighbors"}}),
          parameter("gamma", &Settings::gamma,
                    {.initial = 1,
                     .range = at_least(0),
                     .control = {.place = Place::main,
                                 .low = 1,
                                 .high = 1e5,
                                 .logarithmic = true,
                                 .unit = Control::Unit::inverse_squared_span,
                                 .only_if = "affinity=rbf"}}),
          parameter("n_init", &Settings::n_init,
                    {.initial = 10,
                     .range = at_least(1),
                     .control = {.place = Place::more, .low = 1, .high = 20}}),
          parameter("n_components", &Settings::n_components, {.range = at_least(1)}),
          {.name = "eigen_solver", .types = takes::none, .choices = {"arpack"}},
          {.name = "assign_labels", .initial = "kmeans", .choices = {"kmeans"}},
          random_state_parameter()};
}

}  // namespace

Estimator declare_spectral() {
  return {.spec = {.id = "spectral",
                   .name = "SpectralClustering",
                   .parameters = parameters(),
                   .code_lines = 5,
                   .idea = "graph",
                   .best_data = "moons",
                   .contrast = 5},
          .outputs = {kLabels,
                      {"affinity_matrix_",
                       "Tensor | { data: Float64Array; indices: Int32Array; indptr: Int32Array }"}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .sklearn = {.module = "cluster"}};
}

}  // namespace cp::inline cluster
