#include "cluster/density/dbscan/dbscan_story.hpp"
#include "cluster/density/declarations.hpp"
#include "cluster/density/eps_guess.hpp"
#include "declaration/arguments.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

void set_attributes(const Matrix& X, const DbscanResult& result, Record& attributes) {
  std::vector<int> roles(X.rows);
  std::vector<int> cores(X.rows);
  int core_count = 0;
  for (int row = 0; row < X.rows; ++row) {
    roles[row] = static_cast<int>(result.roles[row]);
    cores[core_count] = row;
    core_count += result.roles[row] == Role::core ? 1 : 0;
  }
  cores.resize(core_count);
  attributes.set("labels_", result.labels);
  attributes.set("components_", take_rows(X, cores));
  attributes.set("core_sample_indices_", std::move(cores));
  attributes.set("roles_", std::move(roles));
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  DbscanOptions options{.eps = arguments["eps"].number(),
                        .min_samples = arguments["min_samples"].integer(),
                        .metric = read_metric(arguments, X),
                        .weights = sample_weights(arguments, X.rows)};
  DbscanResult result;
  co_await dbscan(X, options, result);
  set_attributes(X, result, model.attributes);
  if (!model.watched) co_return;
  model.story = dbscan_story(arguments["X"].shared_matrix(), std::move(options), std::move(result));
}

// The input, the tree's copy and boxes, the components, and some numbers a row.
int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (40.0 * columns + 64));
}

Record suggest(const Record& arguments, const Record& /*chosen*/) {
  const DensityGuess guess = guess_density(arguments["X"].matrix(), read_metric(arguments));
  return {{"eps", guess.eps}, {"min_samples", guess.min_samples}};
}

}  // namespace

Estimator dbscan_estimator() {
  using enum Control::Place;
  Parameters parameters{{.name = "eps",
                         .types = takes::real,
                         .initial = 0.5,
                         .range = above(0),
                         .control = {main, 0.002, 0.6, true, Control::Unit::span}},
                        {.name = "min_samples",
                         .types = takes::integer,
                         .initial = 5,
                         .range = at_least(1),
                         .control = {main, 1, 50}},
                        metric_parameter(),
                        minkowski_p_parameter({})};
  return {.spec = {"dbscan", "DBSCAN", with_search_hints(std::move(parameters)), 5},
          .fit_signature = {{samples_input()}, {sample_weight_option()}},
          .outputs = {{"labels_", "Int32Array"},
                      {"core_sample_indices_", "Int32Array"},
                      {"components_", "Tensor"},
                      {"roles_", "Int32Array"}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest};
}

}  // namespace cp::inline cluster
