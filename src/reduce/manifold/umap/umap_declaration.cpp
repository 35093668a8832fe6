#include <algorithm>

#include "core/validate.hpp"
#include "declaration/result_size.hpp"
#include "declaration/run_hints.hpp"
#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/umap/embedding_table.hpp"
#include "reduce/manifold/umap/umap.hpp"
#include "spatial/graph_declaration.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/neighbours_declaration.hpp"

namespace cp::inline reduce {
namespace {

using Place = Control::Place;

constexpr Attribute<double> kRecall{"neighbor_recall_"};
constexpr Attribute<int> kNeighbours{"_n_neighbors"};
/// Keeps every sum of the descent within float32.
constexpr double kMostFactor = 1e6;

struct Settings {
  Value init;
  std::optional<int> n_epochs;
  double min_dist = 0;
  double spread = 0;
  std::optional<double> a;
  std::optional<double> b;
  std::optional<double> disconnection_distance;
  double transform_seed = 0;
};

Curve read_curve(const Settings& settings) {
  if (settings.min_dist > settings.spread) {
    throw Error(
        Error::kInvalidParameter,
        {"umap.error.min_dist", {{"value", settings.min_dist}, {"limit", settings.spread}}});
  }
  if (settings.a && settings.b) return {*settings.a, *settings.b};
  if (settings.a || settings.b) throw Error(Error::kInvalidParameter, {"umap.error.curve"});
  return fit_curve(settings.min_dist, settings.spread);
}

/// Rows at a bounded metric's greatest distance have nothing in common.
double greatest_distance(const Metric& metric) {
  using enum Metric::Kind;
  if (metric.kind() == cosine || metric.kind() == correlation) return 2;
  return metric.kind() == jaccard || metric.kind() == dice ? 1 : kInfinity;
}

/// What `fit` and `transform` share.
UmapOptions read_options(const Arguments& arguments, const Metric& metric, int usual_epochs) {
  const auto settings = arguments.read<Settings>();
  auto options = arguments.read<UmapOptions>();
  options.metric = metric;
  options.graph = arguments.read<GraphOptions>();
  options.graph.disconnection_distance =
      settings.disconnection_distance.value_or(greatest_distance(metric));
  options.descent = arguments.read<DescentOptions>();
  options.descent.curve = read_curve(settings);
  options.descent.n_epochs = settings.n_epochs.value_or(usual_epochs);
  return options;
}

void read_start(const Value& init, int rows, UmapOptions& options) {
  using Start = UmapOptions::Start;
  if (init.is("random")) options.start = Start::random;
  if (init.is("pca")) options.start = Start::pca;
  if (init.is("pca") && options.metric.is_precomputed()) {
    throw Error(Error::kInvalidParameter,
                {"library.error.no_places",
                 {{"name", "init"}, {"value", "pca"}, {"instead", "'spectral'"}}});
  }
  if (!init.is_array()) return;
  require_shape("init", init, {rows, options.n_components});
  options.start = Start::given;
  options.given_start = init.matrix();
}

void warn(const UmapResult& result, Model& model) {
  if (result.approximate)
    model.warnings.push_back({"umap.warning.approximate", {{"recall", 100 * result.recall}}});
  const std::vector<int>& starts = result.graph.weights.starts;
  int alone = 0;
  for (int i = 1; i < count(starts); ++i) alone += starts[i] == starts[i - 1] ? 1 : 0;
  if (alone > 0) model.warnings.push_back({"umap.warning.alone", {{"count", alone}}});
}

Run fit(const Arguments& arguments, Model& model) {
  constexpr int kManyRows = 10'000;
  const Matrix& X = arguments.X();
  require_below_rows("n_neighbors", 1, X.rows);
  const MeasuredRows rows = measured_rows(arguments, arguments.shared_X());
  UmapOptions options = read_options(arguments, rows.metric, X.rows > kManyRows ? 200 : 500);
  require_cells(X.rows, options.n_components);
  read_start(arguments.read<Settings>().init, X.rows, options);
  options.watched = model.watched;
  if (options.n_neighbors >= X.rows) {
    const int most = std::max(X.rows - 1, 2);
    if (most != options.n_neighbors) {
      model.warnings.push_back(
          {"umap.warning.few", {{"value", options.n_neighbors}, {"rows", X.rows}, {"used", most}}});
    }
    options.n_neighbors = most;
  }
  RandomState random = random_state(arguments);
  UmapResult result;
  co_await umap(*rows.points, X, options, random, result);
  warn(result, model);
  if (model.watched) model.story = umap_story(rows.points, options, result);
  model.attributes = {kEmbedding(std::move(result.embedding)),
                      {"graph_", graph_value(std::move(result.graph.weights), X.rows)},
                      kRecall(result.recall),
                      kNeighbours(options.n_neighbors),
                      kFittedRows(arguments.shared_X())};
}

Value transform(const Arguments& arguments, Model& model) {
  const Matrix& embedding = model[kEmbedding];
  // Equal rows have places of their own, which only their order tells apart.
  if (arguments.X() == model[kFittedRows]) return embedding;
  require_cells(arguments.X().rows, embedding.cols);
  const NeighbourTable neighbours = fitted_neighbours(arguments, model[kNeighbours], model);
  // As in umap-learn, the descent is a third as long as a fit's, with steps a quarter as large.
  UmapOptions options = read_options(arguments, read_metric(arguments), 300);
  options.descent.n_epochs /= 3;
  options.descent.learning_rate /= 4;
  const auto seed = static_cast<std::uint32_t>(arguments.read<Settings>().transform_seed);
  return umap_transform(neighbours, embedding, options, seed);
}

int max_rows(const Arguments& arguments, int columns) {
  const auto options = arguments.read<UmapOptions>();
  // A neighbour is held by the table, and as up to two links by the graph and by its copies.
  constexpr double kNeighbourBytes = 130;
  // Lanczos keeps a few vectors for each component.
  const double row_bytes = 24.0 * columns + 64.0 * options.n_components + 400;
  return std::max(rows_within_budget(row_bytes, kNeighbourBytes),
                  rows_within_budget(row_bytes + kNeighbourBytes * options.n_neighbors, 0));
}

Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  Record suggested{{"n_neighbors", std::clamp(arguments.X().rows - 1, 2, 15)}};
  if (looks_like_embeddings(arguments.X())) suggested.set("metric", "cosine");
  return suggested;
}

Parameters graph_parameters() {
  return {parameter("set_op_mix_ratio", &GraphOptions::set_op_mix_ratio,
                    {.initial = 1, .range = between(0, 1)}),
          parameter("local_connectivity", &GraphOptions::local_connectivity,
                    {.initial = 1, .range = at_least(0)}),
          parameter("disconnection_distance", &Settings::disconnection_distance,
                    {.range = between(0, kInfinity)}),
          parameter("force_approximation_algorithm", &UmapOptions::force_approximation_algorithm,
                    {.initial = false}),
          parameter("metric_kwds", &MetricChoice::metric_params,
                    {.types = takes::options | takes::none}),
          {.name = "low_memory", .types = takes::flag, .initial = true},
          {.name = "angular_rp_forest", .types = takes::flag, .initial = false},
          {.name = "transform_queue_size", .types = takes::real, .initial = 4, .range = above(0)}};
}

Parameters layout_parameters() {
  return {parameter("init", &Settings::init,
                    {.types = takes::matrix,
                     .initial = "spectral",
                     .choices = {"spectral", "pca", "random"},
                     .control = {.place = Place::more},
                     .library_choices = {"tswspectral"}}),
          parameter("n_epochs", &Settings::n_epochs, {.range = between(0, kMostFactor)}),
          parameter("spread", &Settings::spread,
                    {.initial = 1, .range = between(1 / kMostFactor, kMostFactor)}),
          parameter("learning_rate", &DescentOptions::learning_rate,
                    {.initial = 1, .range = between(0, kMostFactor)}),
          parameter("repulsion_strength", &DescentOptions::repulsion_strength,
                    {.initial = 1, .range = between(0, kMostFactor)}),
          parameter("negative_sample_rate", &DescentOptions::negative_sample_rate,
                    {.initial = 5, .range = between(0, 1000)}),
          parameter("a", &Settings::a, {.range = above(0)}),
          parameter("b", &Settings::b, {.range = {.low = 0, .high = 100, .open_high = false}}),
          parameter("transform_seed", &Settings::transform_seed,
                    {.types = takes::integer, .initial = 42, .range = between(0, UINT32_MAX)}),
          random_state_parameter()};
}

Parameters parameters() {
  Parameters all{
      parameter("n_neighbors", &UmapOptions::n_neighbors,
                {.initial = 15,
                 .range = at_least(2),
                 .control = {.place = Place::main, .low = 2, .high = 100, .logarithmic = true}}),
      parameter("min_dist", &Settings::min_dist,
                {.initial = 0.1,
                 .range = at_least(0),
                 .control = {.place = Place::main, .low = 0, .high = 1}}),
      embedding_components_parameter(&UmapOptions::n_components, between(1, 1000)),
      metric_or_table_parameter()};
  for (const Parameters& more : {layout_parameters(), graph_parameters()})
    all.insert(all.end(), more.begin(), more.end());
  return with_run_hints(std::move(all), false);
}

}  // namespace

Estimator declare_umap() {
  return {.spec = {.id = "umap",
                   .name = "UMAP",
                   .parameters = parameters(),
                   .code_lines = 6,
                   .kind = Spec::Kind::reduce,
                   .best_data = "digits"},
          .outputs = {kEmbedding, {"graph_", "SparseMatrix"}, kRecall},
          .methods = {{"transform", {{samples_input()}, {}, "Tensor"}, transform}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .sklearn = {.module = "umap", .caveat = "umap.warning.script"}};
}

}  // namespace cp::inline reduce
