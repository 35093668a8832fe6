#include "cluster/centroid/declarations.hpp"
#include "cluster/centroid/fuzzy.hpp"
#include "declaration/result_size.hpp"

namespace cp::inline cluster {
namespace {

Run fit(const Arguments& arguments, Model& model) {
  auto options = arguments.read<FuzzyOptions>();
  options.kmeans = read_kmeans_options(arguments);
  options.kmeans.watched = model.watched;
  RandomState random = random_state(arguments);
  FuzzyResult result;
  co_await fuzzy_cmeans(arguments.X(), options, random, result);

  warn_of_empty_clusters(result.labels, options.kmeans.n_clusters, model);
  if (!result.converged) warn_of_max_iter(options.kmeans.max_iter, model);
  model.attributes = {kCentres(result.centres),
                      kLabels(result.labels),
                      kInertia(result.scores.back().objective),
                      {"partition_coefficient_", result.scores.back().partition_coefficient},
                      {"n_iter_", result.n_iter}};
  model.attributes.set("membership_", model.watched ? Value(result.memberships)
                                                    : Value(std::move(result.memberships)));
  if (!model.watched) co_return;
  model.story = fuzzy_story(arguments.shared_X(), options.m, std::move(result));
}

Value predict_proba(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  require_cells(X.rows, model[kCentres].rows);
  return fuzzy_memberships(X, model[kCentres], arguments.read<FuzzyOptions>().m);
}

int max_rows(const Arguments& arguments, int columns) {
  return rows_within_budget(columns + 3.0 * arguments.read<KMeansOptions>().n_clusters + 4);
}

}  // namespace

Estimator declare_fuzzy_cmeans() {
  return {
      .spec = {.id = "fuzzy-cmeans",
               .name = "FuzzyCMeans",
               .parameters =
                   {n_clusters_parameter(),
                    parameter("m", &FuzzyOptions::m,
                              {.initial = 2,
                               .range = {1, 100, true, false},
                               .control = {.place = Control::Place::main, .low = 1.1, .high = 4}}),
                    init_parameter("k-means++"), max_iter_parameter(300), tol_parameter(1e-6),
                    random_state_parameter()},
               .code_lines = 4,
               .idea = "centres",
               .best_data = "shoppers"},
      .fit_signature = weighted_signature(),
      .outputs = centre_outputs(
          {{"membership_", "Tensor"}, {"partition_coefficient_", "number"}, {"n_iter_", "number"}}),
      .methods = {predict_method(),
                  transform_method(),
                  {"predict_proba", {{samples_input()}, {}, "Tensor"}, predict_proba}},
      .fit = fit,
      .max_rows = max_rows,
      .suggest = suggest_clusters,
      .objective = {"fuzzy-cmeans.figure.objective"}};
}

}  // namespace cp::inline cluster
