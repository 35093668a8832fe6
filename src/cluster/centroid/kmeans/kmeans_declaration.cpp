#include <numeric>

#include "cluster/centroid/declarations.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline cluster {
namespace {

Run fit(const Record& arguments, Model& model) {
  KMeansOptions options = read_kmeans_options(arguments);
  options.watched = model.watched;
  RandomState random = random_state(arguments);
  KMeansResult result;
  co_await kmeans(arguments["X"].matrix(), options, random, result);

  warn_of_empty_clusters(result.labels, options.n_clusters, model);
  if (result.ending == KMeansResult::Ending::max_iter) warn_of_max_iter(arguments, model);
  model.attributes = {
      {"cluster_centers_", result.centres},
      {"labels_", result.labels},
      {"inertia_", result.inertia},
      {"n_iter_", result.n_iter},
      {"n_distances_", std::accumulate(result.distances.begin(), result.distances.end(), 0.0)}};
  if (!model.watched) co_return;
  model.story = kmeans_story(arguments["X"].shared_matrix(), std::move(options), std::move(result));
}

Value seed(const Record& arguments) {
  const Matrix& X = arguments["X"].matrix();
  require_at_most_rows(arguments, "n_clusters", X.rows);
  RandomState random = random_state(arguments);
  const std::vector<double> weights = read_weights(arguments);
  std::vector<int> rows;
  kmeans_plusplus(X, arguments["n_clusters"].integer(), weights, random, rows,
                  arguments["n_local_trials"].integer())
      .finish();
  return Record{{"centers", take_rows(X, rows)}, {"indices", rows}};
}

}  // namespace

int kmeans_max_rows(const Record& arguments, int columns) {
  const double bounds =
      arguments["algorithm"].is("elkan") ? 2.5 * arguments["n_clusters"].number() : 0;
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
                   .code_lines = 4},
          .fit_signature = weighted_signature(),
          .outputs = centre_outputs({{"n_iter_", "number"}, {"n_distances_", "number"}}),
          .methods = {predict_method(), transform_method(), score_method()},
          .fit = fit,
          .max_rows = kmeans_max_rows,
          .suggest = suggest_clusters};
}

Function declare_kmeans_plusplus() {
  return {
      .spec = {.name = "kmeans_plusplus",
               .parameters = {{.name = "n_clusters", .types = takes::integer, .range = at_least(1)},
                              sample_weight_option(),
                              random_state_parameter(),
                              {.name = "n_local_trials",
                               .types = takes::integer | takes::none,
                               .range = between(1, 1000)}}},
      .inputs = {samples_input()},
      .returns = "{ centers: Tensor; indices: Int32Array }",
      .call = seed};
}

}  // namespace cp::inline cluster
