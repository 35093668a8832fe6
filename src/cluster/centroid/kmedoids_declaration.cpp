#include "cluster/centroid/declarations.hpp"
#include "cluster/centroid/kmedoids.hpp"
#include "declaration/arguments.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

// Memory is linear, but a pass over this many rows already takes seconds.
constexpr int kMostRows = 50'000;

Run fit(const Record& arguments, Model& model) {
  using Start = KMedoidsOptions::Start;
  const Matrix& X = arguments["X"].matrix();
  require_at_most_rows(arguments, "n_clusters", X.rows);
  const Value& init = arguments["init"];
  const KMedoidsOptions options{.n_clusters = arguments["n_clusters"].integer(),
                                .metric = read_metric(arguments, X),
                                .start = init.is("build")    ? Start::build
                                         : init.is("random") ? Start::random
                                                             : Start::plus_plus,
                                .eager = arguments["method"].is("fasterpam"),
                                .max_iter = arguments["max_iter"].integer()};
  RandomState random = random_state(arguments);
  KMedoidsResult result;
  co_await kmedoids(X, options, random, result);

  warn_of_empty_clusters(result.labels, options.n_clusters, model);
  if (!result.converged) warn_of_max_iter(arguments, model);
  model.attributes = {{"cluster_centers_", take_rows(X, result.medoids)},
                      {"labels_", result.labels},
                      {"inertia_", result.cost},
                      {"medoid_indices_", result.medoids},
                      {"n_iter_", result.n_iter}};
  if (!model.watched) co_return;
  model.story = kmedoids_story(arguments["X"].shared_matrix(), options, std::move(result));
}

Value predict(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  return nearest_medoids(X, centres_of(model), read_metric(arguments, X));
}

}  // namespace

Estimator declare_kmedoids() {
  Parameter metric = metric_parameter();
  metric.control.place = Control::Place::main;
  Method nearest = predict_method();
  nearest.call = predict;
  return {.spec = {.id = "kmedoids",
                   .name = "KMedoids",
                   .parameters = {n_clusters_parameter(),
                                  metric,
                                  minkowski_p_parameter(),
                                  {.name = "method",
                                   .initial = "fasterpam",
                                   .choices = {"fasterpam", "pam"},
                                   .control = {.place = Control::Place::more}},
                                  {.name = "init",
                                   .initial = "k-medoids++",
                                   .choices = {"k-medoids++", "random", "build"},
                                   .control = {.place = Control::Place::more}},
                                  max_iter_parameter(300),
                                  random_state_parameter()},
                   .code_lines = 4},
          .outputs = centre_outputs({{"medoid_indices_", "Int32Array"}, {"n_iter_", "number"}}),
          .methods = {nearest, transform_method()},
          .fit = fit,
          .max_rows =
              [](const Record&, int columns) {
                return std::min(kMostRows, rows_within_budget(5.0 * columns + 8));
              },
          .suggest = suggest_clusters};
}

}  // namespace cp::inline cluster
