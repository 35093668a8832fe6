#include "cluster/centroid/declarations.hpp"
#include "cluster/centroid/kmedoids.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

struct Settings {
  std::string method;
};

// Memory is linear, but a pass over this many rows already takes seconds.
constexpr int kMostRows = 50'000;

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  auto options = arguments.read<KMedoidsOptions>();
  require_at_most_rows("n_clusters", options.n_clusters, X.rows);
  options.metric = read_metric(arguments, X);
  options.eager = arguments.read<Settings>().method == "fasterpam";
  RandomState random = random_state(arguments);
  KMedoidsResult result;
  co_await kmedoids(X, options, random, result);

  warn_of_empty_clusters(result.labels, options.n_clusters, model);
  if (!result.converged) warn_of_max_iter(options.max_iter, model);
  model.attributes = {kCentres(take_rows(X, result.medoids)),
                      kLabels(result.labels),
                      kInertia(result.cost),
                      {"medoid_indices_", result.medoids},
                      {"n_iter_", result.n_iter}};
  if (!model.watched) co_return;
  model.story = kmedoids_story(arguments.shared_X(), options, std::move(result));
}

Value predict(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  return nearest_medoids(X, model[kCentres], read_metric(arguments, X));
}

}  // namespace

Estimator declare_kmedoids() {
  Parameter metric = metric_parameter();
  metric.control.place = Control::Place::main;
  Method nearest = predict_method();
  nearest.call = predict;
  return {.spec = {.id = "kmedoids",
                   .name = "KMedoids",
                   .parameters = {n_clusters_parameter(&KMedoidsOptions::n_clusters), metric,
                                  metric_params_parameter(), minkowski_p_parameter(),
                                  parameter("method", &Settings::method,
                                            {.initial = "fasterpam",
                                             .choices = {"fasterpam", "pam"},
                                             .control = {.place = Control::Place::more}}),
                                  parameter("init", &KMedoidsOptions::start,
                                            {.initial = "k-medoids++",
                                             .choices = {"k-medoids++", "random", "build"},
                                             .control = {.place = Control::Place::more}}),
                                  max_iter_parameter(300, &KMedoidsOptions::max_iter),
                                  random_state_parameter()},
                   .code_lines = 4,
                   .idea = "centres",
                   .best_data = "shoppers"},
          .outputs = centre_outputs({{"medoid_indices_", "Int32Array"}, {"n_iter_", "number"}}),
          .methods = {nearest, transform_method()},
          .fit = fit,
          .max_rows =
              [](const Arguments&, int columns) {
                return std::min(kMostRows, rows_within_budget(5.0 * columns + 8));
              },
          .suggest = suggest_clusters,
          .objective = {.figure = "kmedoids.figure.cost", .pairwise = true}};
}

}  // namespace cp::inline cluster
