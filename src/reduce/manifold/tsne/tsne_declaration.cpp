#include <algorithm>

#include "declaration/run_hints.hpp"
#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/tsne/tsne.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline reduce {
namespace {

using Place = Control::Place;

struct Settings {
  int n_components = 0;
  Value init;
  std::optional<double> learning_rate;
};

constexpr double kStartDeviation = 1e-4;

Run choose_start(const Arguments& arguments, Matrix& start) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  const int components = settings.n_components;
  if (settings.init.is_array()) {
    require_shape("init", settings.init, {X.rows, components});
    start = settings.init.matrix();
    co_return;
  }
  RandomState random = random_state(arguments);
  start = Matrix(X.rows, components);
  for (double& coordinate : start.data) coordinate = random.normal(0, kStartDeviation);
  if (settings.init.is("pca")) co_await principal_start(X, kStartDeviation, random, start);
}

const char* start_text(const Value& init) {
  if (init.is_array()) return "tsne.step.given";
  return init.is("pca") ? "tsne.step.pca" : "tsne.step.random";
}

TsneOptions read_options(const Arguments& arguments, const Matrix& X) {
  auto options = arguments.read<TsneOptions>();
  const double usual_rate = std::max(X.rows / options.early_exaggeration / 4, 50.0);
  options.learning_rate = arguments.read<Settings>().learning_rate.value_or(usual_rate);
  return options;
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  TsneOptions options = read_options(arguments, X);
  require_below_rows("perplexity", options.perplexity, X.rows);
  const MeasuredRows rows = measured_rows(arguments, arguments.shared_X());
  if (rows.metric.is_precomputed() && arguments.read<Settings>().init.is("pca")) {
    throw Error(
        Error::kInvalidParameter,
        {"library.error.no_places", {{"name", "init"}, {"value", "pca"}, {"instead", "'random'"}}});
  }
  options.metric = rows.metric;
  options.watched = model.watched;
  Matrix start;
  co_await choose_start(arguments, start);
  TsneResult result;
  co_await tsne(*rows.points, std::move(start), options, result);
  model.attributes = {kEmbedding(result.embedding),
                      {"kl_divergence_", result.divergence},
                      {"learning_rate_", options.learning_rate},
                      // scikit-learn gives the number of the last round, counting from 0.
                      {"n_iter_", result.rounds - 1}};
  if (model.watched) {
    model.story =
        tsne_story(rows.points, options, start_text(arguments.read<Settings>().init), result);
  }
}

int max_rows(const Arguments& arguments, int columns) {
  const auto options = arguments.read<TsneOptions>();
  // A link is held by the table of neighbours and by the sparse matrices that mirror it.
  constexpr double kLinkBytes = 100;
  const double row_bytes = 32.0 * columns + 400;
  const int all_pairs = rows_within_budget(row_bytes, kLinkBytes);
  if (options.exact) return all_pairs;
  const double links = 3 * options.perplexity + 1;
  return std::max(all_pairs, rows_within_budget(row_bytes + kLinkBytes * links, 0));
}

Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  return {{"perplexity", std::clamp((arguments.X().rows - 1) / 3, 1, 30)}};
}

Parameters parameters() {
  return with_run_hints(
      {parameter("perplexity", &TsneOptions::perplexity,
                 {.initial = 30,
                  .range = above(0),
                  .control = {.place = Place::main, .low = 2, .high = 100, .logarithmic = true}}),
       embedding_components_parameter(&Settings::n_components, between(1, 3)),
       parameter("init", &Settings::init,
                 {.types = takes::matrix,
                  .initial = "pca",
                  .choices = {"pca", "random"},
                  .control = {.place = Place::more}}),
       parameter("early_exaggeration", &TsneOptions::early_exaggeration,
                 {.initial = 12,
                  .range = at_least(1),
                  .control = {.place = Place::more, .low = 1, .high = 50}}),
       parameter("max_iter", &TsneOptions::max_iter,
                 {.initial = 1000,
                  .range = at_least(kExaggeratedRounds),
                  .control = {.place = Place::more, .low = kExaggeratedRounds, .high = 3000}}),
       parameter("learning_rate", &Settings::learning_rate,
                 {.types = takes::real, .initial = "auto", .range = above(0), .choices = {"auto"}}),
       parameter("n_iter_without_progress", &TsneOptions::n_iter_without_progress,
                 {.initial = 300, .range = at_least(-1)}),
       parameter("min_grad_norm", &TsneOptions::min_grad_norm,
                 {.initial = 1e-7, .range = at_least(0)}),
       parameter("method", &TsneOptions::exact,
                 {.initial = "barnes_hut", .choices = {"barnes_hut", "exact"}}),
       parameter("angle", &TsneOptions::angle, {.initial = 0.5, .range = between(0, 1)}),
       metric_or_table_parameter(), metric_params_parameter(), random_state_parameter()});
}

}  // namespace

Estimator declare_tsne() {
  return {.spec = {.id = "tsne",
                   .name = "TSNE",
                   .parameters = parameters(),
                   .code_lines = 5,
                   .kind = Spec::Kind::reduce,
                   .best_data = "digits"},
          .outputs = {kEmbedding,
                      {"kl_divergence_", "number"},
                      {"learning_rate_", "number"},
                      {"n_iter_", "number"}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .sklearn = {.module = "manifold", .caveat = "pipeline.script.differs"}};
}

}  // namespace cp::inline reduce
