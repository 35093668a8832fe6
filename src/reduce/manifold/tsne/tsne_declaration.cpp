#include <algorithm>
#include <cmath>

#include "declaration/arguments.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/pca.hpp"
#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/tsne/tsne.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline reduce {
namespace {

using Place = Control::Place;

constexpr double kStartDeviation = 1e-4;

/// Overwrites the columns of `start` for which `X` has a principal axis.
Run start_from_pca(const Matrix& X, RandomState& random, Matrix& start) {
  // The descent would magnify even the rounding of a mean with a large offset.
  const Matrix near_origin = shifted(X, X.point(0));
  const PcaOptions options{.n_components = std::min({start.cols, X.rows, X.cols})};
  PcaResult axes;
  co_await pca(near_origin, options, random, axes);
  Matrix scores;
  co_await project_rows(near_origin, axes.mean, axes.components, scores);
  const double deviation = std::sqrt(column_variances(scores)[0]);
  if (deviation == 0) co_return;
  for (int i = 0; i < X.rows; ++i) {
    for (int j = 0; j < scores.cols; ++j) start(i, j) = kStartDeviation * scores(i, j) / deviation;
  }
}

Run choose_start(const Record& arguments, Matrix& start) {
  const Matrix& X = arguments["X"].matrix();
  const int components = arguments["n_components"].integer();
  if (arguments["init"].is_array()) {
    require_shape(arguments, "init", {X.rows, components});
    start = arguments["init"].matrix();
    co_return;
  }
  RandomState random = random_state(arguments);
  start = Matrix(X.rows, components);
  for (double& coordinate : start.data) coordinate = random.normal(0, kStartDeviation);
  if (arguments["init"].is("pca")) co_await start_from_pca(X, random, start);
}

const char* start_text(const Value& init) {
  if (init.is_array()) return "tsne.step.given";
  return init.is("pca") ? "tsne.step.pca" : "tsne.step.random";
}

TsneOptions read_options(const Record& arguments, const Matrix& X) {
  const double exaggeration = arguments["early_exaggeration"].number();
  const Value& rate = arguments["learning_rate"];
  return {
      .perplexity = arguments["perplexity"].number(),
      .early_exaggeration = exaggeration,
      .learning_rate = rate.is_number() ? rate.number() : std::max(X.rows / exaggeration / 4, 50.0),
      .max_iter = arguments["max_iter"].integer(),
      .n_iter_without_progress = arguments["n_iter_without_progress"].integer(),
      .min_grad_norm = arguments["min_grad_norm"].number(),
      .exact = arguments["method"].is("exact"),
      .angle = arguments["angle"].number(),
      .metric = read_metric(arguments, X)};
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  require_below_rows(arguments, "perplexity", X.rows);
  TsneOptions options = read_options(arguments, X);
  options.watched = model.watched;
  Matrix start;
  co_await choose_start(arguments, start);
  TsneResult result;
  co_await tsne(X, std::move(start), options, result);
  model.attributes = {{"embedding_", result.embedding},
                      {"kl_divergence_", result.divergence},
                      {"learning_rate_", options.learning_rate},
                      // scikit-learn gives the number of the last round, counting from 0.
                      {"n_iter_", result.rounds - 1}};
  if (model.watched) {
    model.story =
        tsne_story(arguments["X"].shared_matrix(), options, start_text(arguments["init"]), result);
  }
}

int max_rows(const Record& arguments, int columns) {
  // A link is held by the table of neighbours and by the sparse matrices that mirror it.
  constexpr double kLinkBytes = 100;
  const double row_bytes = 32.0 * columns + 400;
  const int all_pairs = rows_within_budget(row_bytes, kLinkBytes);
  if (arguments["method"].is("exact")) return all_pairs;
  const double links = 3 * arguments["perplexity"].number() + 1;
  return std::max(all_pairs, rows_within_budget(row_bytes + kLinkBytes * links, 0));
}

Record suggest(const Record& arguments, const Record& /*chosen*/) {
  return {{"perplexity", std::clamp((arguments["X"].matrix().rows - 1) / 3, 1, 30)}};
}

Parameters parameters() {
  return with_run_hints(
      {{.name = "perplexity",
        .types = takes::real,
        .initial = 30,
        .range = above(0),
        .control = {.place = Place::main, .low = 2, .high = 100, .logarithmic = true}},
       embedding_components_parameter(between(1, 3)),
       {.name = "init",
        .types = takes::matrix,
        .initial = "pca",
        .choices = {"pca", "random"},
        .control = {.place = Place::more}},
       {.name = "early_exaggeration",
        .types = takes::real,
        .initial = 12,
        .range = at_least(1),
        .control = {.place = Place::more, .low = 1, .high = 50}},
       {.name = "max_iter",
        .types = takes::integer,
        .initial = 1000,
        .range = at_least(kExaggeratedRounds),
        .control = {.place = Place::more, .low = kExaggeratedRounds, .high = 3000}},
       {.name = "learning_rate",
        .types = takes::real,
        .initial = "auto",
        .range = above(0),
        .choices = {"auto"}},
       {.name = "n_iter_without_progress",
        .types = takes::integer,
        .initial = 300,
        .range = at_least(-1)},
       {.name = "min_grad_norm", .types = takes::real, .initial = 1e-7, .range = at_least(0)},
       {.name = "method", .initial = "barnes_hut", .choices = {"barnes_hut", "exact"}},
       {.name = "angle", .types = takes::real, .initial = 0.5, .range = between(0, 1)},
       metric_parameter(),
       random_state_parameter()});
}

}  // namespace

Estimator tsne_estimator() {
  return {.spec = {"tsne", "TSNE", parameters(), 5, Spec::Kind::reduce},
          .outputs = {{"embedding_", "Tensor"},
                      {"kl_divergence_", "number"},
                      {"learning_rate_", "number"},
                      {"n_iter_", "number"}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest};
}

}  // namespace cp::inline reduce
