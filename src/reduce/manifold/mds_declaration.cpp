#include <algorithm>
#include <cmath>

#include "declaration/run_hints.hpp"
#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/mds.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline reduce {
namespace {

using Place = Control::Place;

struct Settings {
  std::string dissimilarity;
  Value normalized_stress;
  /// The option of `fit`.
  Value start;
};

MdsOptions read_options(const Arguments& arguments) {
  const auto settings = arguments.read<Settings>();
  auto options = arguments.read<MdsOptions>();
  const Value& normalized = settings.normalized_stress;
  options.normalized_stress = normalized.is("auto") ? !options.metric : normalized.flag();
  if (settings.start.is_array()) {
    options.start = settings.start.matrix();
    require_shape("init", settings.start, {arguments.X().rows, options.n_components});
  } else if (options.classical_start) {
    require_at_most_rows("n_components", options.n_components, arguments.X().rows);
  }
  return options;
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  MdsOptions options = read_options(arguments);
  options.watched = model.watched;
  Value distances = arguments.samples();
  if (arguments.read<MetricChoice>().is_precomputed() ||
      arguments.read<Settings>().dissimilarity == "precomputed") {
    measured_table(X, Symmetry::needed);
  } else {
    const Metric metric = read_metric(arguments, X);
    Matrix table;
    co_await pairwise_distances(X, metric, table);
    distances = std::move(table);
  }
  RandomState random = random_state(arguments);
  MdsResult result;
  co_await smacof(distances.matrix(), options, random, result);
  model.attributes = {kEmbedding(result.embedding),
                      {"stress_", result.stress},
                      {"dissimilarity_matrix_", distances},
                      {"n_iter_", result.rounds}};
  if (!result.converged) {
    model.warnings.push_back({"mds.warning.max_iter", {{"max_iter", options.max_iter}}});
  }
  if (model.watched) model.story = mds_story(arguments.shared_X(), options, result);
}

int max_rows(const Arguments& arguments, int columns) {
  const auto options = arguments.read<MdsOptions>();
  // A distance is copied twice on its way out, and disparities keep their pairs in order.
  return rows_within_budget(std::min(24.0 * columns, 1e5) + 64.0 * options.n_components,
                            options.metric ? 24 : 48);
}

Parameters parameters() {
  Parameter metric = metric_or_table_parameter();
  metric.control = {};
  return with_run_hints(
      {embedding_components_parameter(&MdsOptions::n_components),
       parameter("init", &MdsOptions::classical_start,
                 {.initial = "random",
                  .choices = {"random", "classical_mds"},
                  .control = {.place = Place::main}}),
       parameter(
           "n_init", &MdsOptions::n_init,
           {.initial = 1,
            .range = at_least(1),
            .control = {.place = Place::more, .low = 1, .high = 10, .only_if = "init=random"}}),
       parameter("max_iter", &MdsOptions::max_iter,
                 {.initial = 300,
                  .range = at_least(1),
                  .control = {.place = Place::more, .low = 1, .high = 1000}}),
       parameter("eps", &MdsOptions::eps, {.initial = 1e-6, .range = at_least(0)}),
       parameter("metric_mds", &MdsOptions::metric, {.initial = true}), std::move(metric),
       metric_params_parameter(),
       parameter("dissimilarity", &Settings::dissimilarity,
                 {.types = takes::none, .choices = {"euclidean", "precomputed"}}),
       parameter("normalized_stress", &Settings::normalized_stress,
                 {.types = takes::flag, .initial = "auto", .choices = {"auto"}}),
       random_state_parameter()});
}

}  // namespace

Estimator declare_mds() {
  return {.spec = {.id = "mds",
                   .name = "MDS",
                   .parameters = parameters(),
                   .code_lines = 4,
                   .kind = Spec::Kind::reduce,
                   .best_data = "iris"},
          .fit_signature = {{samples_input()},
                            {parameter("init", &Settings::start,
                                       {.types = takes::matrix | takes::none})}},
          .outputs = {kEmbedding,
                      {"stress_", "number"},
                      {"dissimilarity_matrix_", "Tensor"},
                      {"n_iter_", "number"}},
          .fit = fit,
          .max_rows = max_rows,
          .sklearn = {.module = "manifold", .caveat = "pipeline.script.differs"}};
}

}  // namespace cp::inline reduce
