#include <numeric>

#include "cluster/centroid/declarations.hpp"
#include "declaration/run_hints.hpp"

namespace cp::inline cluster {
namespace {

/// The options of `kmeans_plusplus`. No trials means the usual number.
struct PlusPlus {
  int n_clusters = 0;
  int n_local_trials = 0;
};

Run fit(const Arguments& arguments, Model& model) {
  KMeansOptions options = read_kmeans_options(arguments);
  options.watched = model.watched;
  RandomState random = random_state(arguments);
  KMeansResult result;
  co_await kmeans(arguments.X(), options, random, result);

  warn_of_empty_clusters(result.labels, options.n_clusters, model);
  if (result.ending == KMeansResult::Ending::max_iter) warn_of_max_iter(options.max_iter, model);
  model.attributes = {
      kCentres(result.centres),
      kLabels(result.labels),
      kInertia(result.inertia),
      {"n_iter_", result.n_iter},
      {"n_distances_", std::accumulate(result.distances.begin(), result.distances.end(), 0.0)}};
  if (!model.watched) co_return;
  model.story = kmeans_story(arguments.shared_X(), std::move(options), std::move(result));
}

Value seed(const Arguments& arguments) {
  const auto settings = arguments.read<PlusPlus>();
  const Matrix& X = arguments.X();
  require_at_most_rows("n_clusters", settings.n_clusters, X.rows);
  RandomState random = random_state(arguments);
  const std::vector<double> weights = read_weights(arguments);
  std::vector<int> rows;
  kmeans_plusplus(X, settings.n_clusters, weights, random, rows, settings.n_local_trials).finish();
  return Record{{"centers", take_rows(X, rows)}, {"indices", rows}};
}

}  // namespace

int kmeans_max_rows(const Arguments& arguments, int columns) {
  const auto options = arguments.read<KMeansOptions>();
  const double bounds = options.elkan ? 2.5 * options.n_clusters : 0;
  return rows_within_budget(3.0 * columns + 8 + bounds);
}

Estimator declare_kmeans() {
  Parameter algorithm = algorithm_parameter();
  algorithm.control.place = Control::Place::more;
  return {.spec = {.id = "kmeans",
                   .name = "KMeans",
                   .parameters = {n_clusters_parameter(), init_parameter("k-means++"),
                                  n_init_parameter("auto"), max_iter_parameter(300),
                                  tol_parameter(1e-4), verbose_parameter(),
                                  random_state_parameter(), copy_x_parameter(), algorithm},
                   .code_lines = 4,
                   .idea = "centres",
                   .best_data = "shoppers",
                   .contrast = 1,
                   .photo_size = "n_clusters",
                   .photo_parameters = {{"n_init", 1}}},
          .fit_signature = weighted_signature(),
          .outputs = centre_outputs({{"n_iter_", "number"}, {"n_distances_", "number"}}),
          .methods = {predict_method(), transform_method(), score_method()},
          .fit = fit,
          .max_rows = kmeans_max_rows,
          .suggest = suggest_clusters,
          .objective = {"kmeans.figure.inertia"},
          .capabilities = has::lloyd_rounds,
          .sklearn = {.module = "cluster"}};
}

Function declare_kmeans_plusplus() {
  return {.spec = {.name = "kmeans_plusplus",
                   .parameters = {parameter("n_clusters", &PlusPlus::n_clusters,
                                            {.range = at_least(1)}),
                                  sample_weight_option(), random_state_parameter(),
                                  parameter("n_local_trials", &PlusPlus::n_local_trials,
                                            {.types = takes::integer | takes::none,
                                             .range = between(1, 1000)})}},
          .inputs = {samples_input()},
          .returns = "{ centers: Tensor; indices: Int32Array }",
          .call = seed};
}

}  // namespace cp::inline cluster
