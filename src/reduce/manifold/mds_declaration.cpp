#include <algorithm>
#include <cmath>

#include "declaration/arguments.hpp"
#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/mds.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline reduce {
namespace {

using Place = Control::Place;

void require_distance_table(const Record& arguments) {
  const Matrix& X = arguments["X"].matrix();
  require_shape(arguments, "X", {X.rows, X.rows});
  for (int i = 0; i < X.rows; ++i) {
    for (int j = 0; j <= i; ++j) {
      const double mirror = i == j ? 0 : X(j, i);
      if (std::abs(X(i, j) - mirror) <= 1e-9 * mirror) continue;
      throw Error(Error::kInvalidData,
                  {"mds.error.table", {{"row", i}, {"column", j}, {"value", X(i, j)}}});
    }
  }
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const MdsOptions options{.n_components = arguments["n_components"].integer(),
                           .classical_start = arguments["init"].is("classical_mds"),
                           .n_init = arguments["n_init"].integer(),
                           .max_iter = arguments["max_iter"].integer(),
                           .eps = arguments["eps"].number(),
                           .normalized_stress = arguments["normalized_stress"] == Value(true),
                           .watched = model.watched};
  if (options.classical_start) require_at_most_rows(arguments, "n_components", X.rows);
  Value distances = arguments["X"];
  if (arguments["metric"].is("precomputed") || arguments["dissimilarity"].is("precomputed")) {
    require_distance_table(arguments);
  } else {
    const Metric metric = read_metric(arguments, X);
    Matrix table;
    co_await pairwise_distances(X, metric, table);
    distances = std::move(table);
  }
  RandomState random = random_state(arguments);
  MdsResult result;
  co_await smacof(distances.matrix(), options, random, result);
  model.attributes = {{"embedding_", result.embedding},
                      {"stress_", result.stress},
                      {"dissimilarity_matrix_", distances},
                      {"n_iter_", result.rounds}};
  if (!result.converged) {
    model.warnings.push_back({"mds.warning.max_iter", {{"max_iter", options.max_iter}}});
  }
  if (model.watched) model.story = mds_story(arguments["X"].shared_matrix(), options, result);
}

int max_rows(const Record& arguments, int columns) {
  // A distance is copied twice on its way out.
  return rows_within_budget(std::min(24.0 * columns, 1e5) + 64 * arguments["n_components"].number(),
                            24);
}

Parameters parameters() {
  Parameter metric = metric_parameter();
  metric.choices.emplace_back("precomputed");
  metric.control = {};
  return with_run_hints(
      {embedding_components_parameter(),
       {.name = "init",
        .initial = "random",
        .choices = {"random", "classical_mds"},
        .control = {.place = Place::main}},
       {.name = "n_init",
        .types = takes::integer,
        .initial = 1,
        .range = at_least(1),
        .control = {.place = Place::more, .low = 1, .high = 10, .only_if = "init=random"}},
       {.name = "max_iter",
        .types = takes::integer,
        .initial = 300,
        .range = at_least(1),
        .control = {.place = Place::more, .low = 1, .high = 1000}},
       {.name = "eps", .types = takes::real, .initial = 1e-6, .range = at_least(0)},
       std::move(metric),
       {.name = "dissimilarity", .types = takes::none, .choices = {"euclidean", "precomputed"}},
       {.name = "normalized_stress", .types = takes::flag, .initial = "auto", .choices = {"auto"}},
       random_state_parameter()});
}

}  // namespace

Estimator mds_estimator() {
  return {.spec = {"mds", "MDS", parameters(), 4, Spec::Kind::reduce},
          .outputs = {{"embedding_", "Tensor"},
                      {"stress_", "number"},
                      {"dissimilarity_matrix_", "Tensor"},
                      {"n_iter_", "number"}},
          .fit = fit,
          .max_rows = max_rows};
}

}  // namespace cp::inline reduce
