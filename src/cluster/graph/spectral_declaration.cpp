#include <algorithm>
#include <array>
#include <cmath>

#include "cluster/graph/spectral.hpp"
#include "core/rounding.hpp"
#include "core/validate.hpp"
#include "declaration/declaration.hpp"
#include "declaration/run_hints.hpp"
#include "spatial/graph_declaration.hpp"
#include "spatial/metric_declaration.hpp"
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

  bool links_neighbours() const { return affinity.ends_with("nearest_neighbors"); }
};

// In the order of `AffinityKernel::Kind`.
constexpr std::array kKernelNames{"laplacian", "chi2", "linear", "cosine", "polynomial", "sigmoid"};

bool is_rbf(const Arguments& arguments) {
  return arguments.read<Settings>().affinity == "rbf";
}

int components_of(const Arguments& arguments) {
  const auto settings = arguments.read<Settings>();
  return settings.n_components.value_or(settings.n_clusters);
}

Value affinity_matrix(const AffinityGraph& graph) {
  if (graph.dense) return graph.dense;
  return graph_value(graph.sparse, graph.size());
}

const char* remedy_for(const Settings& settings) {
  if (settings.links_neighbours()) return "spectral.remedy.n_neighbors";
  const bool fades =
      settings.affinity == "rbf" || settings.affinity == "laplacian" || settings.affinity == "chi2";
  return fades ? "spectral.remedy.gamma" : "spectral.remedy.affinity";
}

AffinityKernel read_kernel(const Arguments& arguments, const Settings& settings) {
  auto kernel = arguments.read<AffinityKernel>();
  const std::string name = settings.affinity == "poly" ? "polynomial" : settings.affinity;
  kernel.kind = static_cast<AffinityKernel::Kind>(std::ranges::find(kKernelNames, name) -
                                                  kKernelNames.begin());
  kernel.gamma = settings.gamma;
  if (kernel.kind == AffinityKernel::Kind::chi2 && std::ranges::min(arguments.X().data) < 0)
    throw Error(Error::kInvalidData, {"spectral.error.chi2"});
  return kernel;
}

/// Gives both ways of a pair their mean, and says whether that changed more than rounding.
bool symmetrise(Matrix& weights) {
  bool changed = false;
  for (int i = 0; i < weights.rows; ++i) {
    for (int j = 0; j < i; ++j) {
      const double mean = (weights(i, j) + weights(j, i)) / 2;
      changed |= std::abs(weights(i, j) - mean) > 1e-7 * std::abs(mean);
      weights(i, j) = weights(j, i) = mean;
    }
  }
  return changed;
}

void require_weights(const Matrix& weights, const std::string& affinity) {
  // Rounding leaves some cosines of right angles below 0.
  const auto wrong = std::ranges::find_if(
      weights.data, [](double weight) { return !(weight >= -1e-13 && weight <= kMaxMagnitude); });
  if (wrong == weights.data.end()) return;
  const int at = wrong - weights.data.begin();
  throw Error(Error::kInvalidData, {"spectral.error.weight",
                                    {{"affinity", affinity},
                                     {"row", at / weights.cols},
                                     {"other", at % weights.cols},
                                     {"value", *wrong},
                                     {"limit", kMaxMagnitude}}});
}

/// `building` says how.
Run build_graph(const Arguments& arguments, Model& model, AffinityGraph& graph, Message& building) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  if (settings.affinity == "rbf") {
    building = {"spectral.step.rbf", {{"gamma", settings.gamma}}};
    co_await rbf_graph(X, settings.gamma, graph);
  } else if (settings.links_neighbours()) {
    require_at_most_rows("n_neighbors", settings.n_neighbors, X.rows);
    building = {"spectral.step.neighbours", {{"others", settings.n_neighbors - 1}}};
    const MeasuredRows rows = settings.affinity.starts_with("precomputed")
                                  ? measured_table(X)
                                  : MeasuredRows{arguments.shared_X()};
    co_await neighbour_graph(*rows.points, settings.n_neighbors, graph, rows.metric);
  } else {
    building = {"spectral.step.weights", {{"affinity", settings.affinity}}};
    Matrix weights;
    if (settings.affinity == "precomputed") {
      require_shape("X", arguments.samples(), {X.rows, X.rows});
      weights = X;
      if (symmetrise(weights)) model.warnings.push_back({"spectral.warning.asymmetric"});
    } else {
      co_await kernel_weights(X, read_kernel(arguments, settings), weights);
    }
    require_weights(weights, settings.affinity);
    graph = dense_graph(std::move(weights));
  }
}

void warn(const Arguments& arguments, const SpectralResult& result,
          std::vector<Message>& warnings) {
  const auto settings = arguments.read<Settings>();
  const Record values{{"pieces", result.pieces},
                      {"unlinked", result.unlinked_rows},
                      {"k", settings.n_clusters},
                      {"remedy", remedy_for(settings)}};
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
  co_await build_graph(arguments, model, graph, building);

  auto options = arguments.read<SpectralOptions>();
  options.n_components = components_of(arguments);
  options.kmeans = {
      .n_clusters = settings.n_clusters, .n_init = settings.n_init, .watched = model.watched};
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
  if (!settings.links_neighbours()) return max_dense_rows(row_bytes);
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
  std::vector<std::string> affinities{"precomputed", "precomputed_nearest_neighbors", "poly"};
  affinities.insert(affinities.end(), kKernelNames.begin(), kKernelNames.end());
  return {parameter("n_clusters", &Settings::n_clusters,
                    {.initial = 8,
                     .range = at_least(1),
                     .control = {.place = Place::main, .low = 1, .high = 12},
                     .counts = true}),
          parameter("affinity", &Settings::affinity,
                    {.initial = "rbf",
                     .choices = {"rbf", "nearest_neighbors"},
                     .control = {.place = Place::main},
                     .playground = "nearest_neighbors",
                     .library_choices = affinities}),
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
          parameter("assign_labels", &SpectralOptions::labelling,
                    {.initial = "kmeans",
                     .choices = {"kmeans"},
                     .library_choices = {"discretize", "cluster_qr"}}),
          parameter("degree", &AffinityKernel::degree, {.initial = 3, .range = at_least(0)}),
          parameter("coef0", &AffinityKernel::coef0, {.initial = 1}),
          // The one solver runs to convergence, which honours any value of these.
          {.name = "eigen_solver",
           .types = takes::none,
           .choices = {"arpack"},
           .library_choices = {"lobpcg", "amg"}},
          {.name = "eigen_tol",
           .types = takes::real,
           .initial = "auto",
           .range = at_least(0),
           .choices = {"auto"}},
          random_state_parameter()};
}

}  // namespace

Estimator declare_spectral() {
  return {.spec = {.id = "spectral",
                   .name = "SpectralClustering",
                   .parameters = with_run_hints(parameters(), false),
                   .code_lines = 5,
                   .idea = "graph",
                   .best_data = "moons",
                   .contrast = 5},
          .outputs = {kLabels, {"affinity_matrix_", "Tensor | SparseMatrix"}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .sklearn = {.module = "cluster"}};
}

}  // namespace cp::inline cluster
