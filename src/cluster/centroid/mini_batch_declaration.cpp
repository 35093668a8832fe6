#include <algorithm>
#include <climits>

#include "cluster/centroid/declarations.hpp"
#include "cluster/centroid/mini_batch.hpp"
#include "core/rounding.hpp"
#include "declaration/run_hints.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline cluster {
namespace {

using Place = Control::Place;

constexpr Attribute<double> kBatches{"n_steps_"};
constexpr Attribute<std::vector<double>> kCounts{"_counts"};
constexpr Attribute<int> kBatchSize{"_batch_size"};
constexpr Attribute<int> kRowsSinceRevival{"_rows_since_revival"};
constexpr Attribute<std::vector<int>> kRandom{"_random"};

struct Patience {
  std::optional<int> max_no_improvement;
};

MiniBatchOptions read_options(const Arguments& arguments, KMeansOptions kmeans) {
  auto options = arguments.read<MiniBatchOptions>();
  options.kmeans = std::move(kmeans);
  options.max_no_improvement = arguments.read<Patience>().max_no_improvement.value_or(INT_MAX);
  return options;
}

void save(const MiniBatchState& state, Model& model) {
  model.attributes.merge({kCentres(state.centres), kBatches(state.batches), kCounts(state.counts),
                          kBatchSize(state.batch_size),
                          kRowsSinceRevival(state.rows_since_revival)});
}

MiniBatchState load(const Model& model) {
  return {.centres = model[kCentres],
          .counts = model[kCounts],
          .batch_size = model[kBatchSize],
          .rows_since_revival = model[kRowsSinceRevival],
          .batches = model[kBatches]};
}

Run fit(const Arguments& arguments, Model& model) {
  MiniBatchOptions options = read_options(arguments, read_kmeans_options(arguments, 3));
  options.kmeans.watched = model.watched;
  RandomState random = random_state(arguments);
  MiniBatchResult result;
  co_await mini_batch_kmeans(arguments.X(), options, random, result);

  save(result.state, model);
  model.attributes.merge(
      {kLabels(result.labels), kInertia(result.inertia), {"n_iter_", result.n_iter}});
  if (options.compute_labels)
    warn_of_empty_clusters(result.labels, options.kmeans.n_clusters, model);
  if (result.ending == MiniBatchResult::Ending::max_iter)
    warn_of_max_iter(options.kmeans.max_iter, model);
  if (!model.watched) co_return;
  model.story = mini_batch_story(arguments.shared_X(), std::move(result));
}

Value partial_fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();

  const bool started = model.has(kCentres);
  const MiniBatchOptions options =
      read_options(arguments, started ? KMeansOptions{.weights = read_weights(arguments)}
                                      : read_kmeans_options(arguments));
  MiniBatchState state = started ? load(model) : MiniBatchState{};
  RandomState random = random_state(arguments);
  if (model.has(kRandom)) random.set_state(model[kRandom]);
  learn_batch(X, options, random, state).finish();

  save(state, model);
  model.set(kRandom, random.get_state());
  if (options.compute_labels) {
    std::vector<int> labels = nearest_centres(X, state.centres);
    model.set(kInertia, inertia_of(X, options.kmeans.weights, labels, state.centres));
    model.set(kLabels, std::move(labels));
  }
  return {};
}

Record suggest(const Arguments& arguments, const Record& chosen) {
  Record suggested = suggest_clusters(arguments, chosen);
  const double tenth = round_to_digits(arguments.X().rows / 10.0, 1);
  const double batch = std::clamp(tenth, 5.0, 1000.0);
  suggested.set("batch_size", batch);
  // A small batch misses whole clusters by chance, and their good centres would be restarted.
  const int k = chosen.has("n_clusters") ? arguments.read<KMeansOptions>().n_clusters : 3;
  if (batch < 10.0 * k) suggested.set("reassignment_ratio", 0);
  return suggested;
}

}  // namespace

Estimator declare_mini_batch_kmeans() {
  return {
      .spec = {.id = "mini-batch-kmeans",
               .name = "MiniBatchKMeans",
               .parameters =
                   {n_clusters_parameter(), init_parameter("k-means++"), max_iter_parameter(100),
                    parameter(
                        "batch_size", &MiniBatchOptions::batch_size,
                        {.initial = 1024,
                         .range = at_least(1),
                         .control =
                             {.place = Place::main, .low = 1, .high = 1024, .logarithmic = true}}),
                    verbose_parameter(),
                    parameter("compute_labels", &MiniBatchOptions::compute_labels,
                              {.initial = true}),
                    random_state_parameter(), tol_parameter(0),
                    parameter("max_no_improvement", &Patience::max_no_improvement,
                              {.initial = 10,
                               .range = at_least(0),
                               .control = {.place = Place::more, .low = 1, .high = 50}}),
                    parameter("init_size", &MiniBatchOptions::init_size,
                              {.types = takes::integer | takes::none, .range = at_least(1)}),
                    n_init_parameter("auto"),
                    parameter("reassignment_ratio", &MiniBatchOptions::reassignment_ratio,
                              {.initial = 0.01,
                               .range = at_least(0),
                               .control = {.place = Place::more, .low = 0, .high = 0.5}})},
               .code_lines = 5,
               .idea = "centres",
               .best_data = "shoppers",
               .photo_size = "n_clusters",
               .photo_parameters = {{"n_init", 1}}},
      .fit_signature = weighted_signature(),
      .outputs = centre_outputs({{"n_iter_", "number"}, kBatches}),
      .methods = {predict_method(),
                  transform_method(),
                  score_method(),
                  {"partial_fit", weighted_signature(), partial_fit, true}},
      .fit = fit,
      .max_rows = kmeans_max_rows,
      .suggest = suggest,
      .objective = {"kmeans.figure.inertia"},
      .capabilities = has::batches,
      .sklearn = {.module = "cluster"}};
}

}  // namespace cp::inline cluster
