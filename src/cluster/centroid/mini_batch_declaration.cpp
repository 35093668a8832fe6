#include <algorithm>
#include <climits>

#include "cluster/centroid/declarations.hpp"
#include "cluster/centroid/mini_batch.hpp"
#include "core/rounding.hpp"
#include "declaration/arguments.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline cluster {
namespace {

using Place = Control::Place;

MiniBatchOptions read_options(const Record& arguments, KMeansOptions kmeans) {
  const Value& patience = arguments["max_no_improvement"];
  return {.kmeans = std::move(kmeans),
          .batch_size = arguments["batch_size"].integer(),
          .init_size = arguments["init_size"].integer(),
          .max_no_improvement = patience.is_none() ? INT_MAX : patience.integer(),
          .reassignment_ratio = arguments["reassignment_ratio"].number(),
          .compute_labels = arguments["compute_labels"].flag()};
}

void save(const MiniBatchState& state, Record& attributes) {
  attributes.merge({{"cluster_centers_", state.centres},
                    {"n_steps_", state.batches},
                    {"_counts", state.counts},
                    {"_batch_size", state.batch_size},
                    {"_rows_since_revival", state.rows_since_revival}});
}

MiniBatchState load(const Record& attributes) {
  return {.centres = attributes["cluster_centers_"].matrix(),
          .counts = attributes["_counts"].reals(),
          .batch_size = attributes["_batch_size"].integer(),
          .rows_since_revival = attributes["_rows_since_revival"].integer(),
          .batches = attributes["n_steps_"].number()};
}

Run fit(const Record& arguments, Model& model) {
  MiniBatchOptions options = read_options(arguments, read_kmeans_options(arguments, 3));
  options.kmeans.watched = model.watched;
  RandomState random = random_state(arguments);
  MiniBatchResult result;
  co_await mini_batch_kmeans(arguments["X"].matrix(), options, random, result);

  save(result.state, model.attributes);
  model.attributes.merge(
      {{"labels_", result.labels}, {"inertia_", result.inertia}, {"n_iter_", result.n_iter}});
  if (options.compute_labels)
    warn_of_empty_clusters(result.labels, options.kmeans.n_clusters, model);
  if (result.ending == MiniBatchResult::Ending::max_iter) warn_of_max_iter(arguments, model);
  if (!model.watched) co_return;
  model.story = mini_batch_story(arguments["X"].shared_matrix(), std::move(result));
}

Value partial_fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  Record& attributes = model.attributes;
  const bool started = attributes["cluster_centers_"].is_array();
  const MiniBatchOptions options =
      read_options(arguments, started ? KMeansOptions{.weights = read_weights(arguments)}
                                      : read_kmeans_options(arguments));
  MiniBatchState state = started ? load(attributes) : MiniBatchState{};
  RandomState random = random_state(arguments);
  if (attributes["_random"].is_array()) random.set_state(attributes["_random"].integers());
  learn_batch(X, options, random, state).finish();

  save(state, attributes);
  attributes.set("_random", random.get_state());
  if (options.compute_labels) {
    std::vector<int> labels = nearest_centres(X, state.centres);
    attributes.set("inertia_", inertia_of(X, options.kmeans.weights, labels, state.centres));
    attributes.set("labels_", std::move(labels));
  }
  return {};
}

Record suggest(const Record& arguments, const Record& chosen) {
  Record suggested = suggest_clusters(arguments, chosen);
  const double tenth = round_to_digits(arguments["X"].matrix().rows / 10.0, 1);
  suggested.set("batch_size", std::clamp(tenth, 5.0, 1000.0));
  return suggested;
}

}  // namespace

Estimator declare_mini_batch_kmeans() {
  return {
      .spec =
          {.id = "mini-batch-kmeans",
           .name = "MiniBatchKMeans",
           .parameters =
               {n_clusters_parameter(),
                init_parameter("k-means++"),
                max_iter_parameter(100),
                {.name = "batch_size",
                 .types = takes::integer,
                 .initial = 1024,
                 .range = at_least(1),
                 .control = {.place = Place::main, .low = 1, .high = 1024, .logarithmic = true}},
                verbose_parameter(),
                {.name = "compute_labels", .types = takes::flag, .initial = true},
                random_state_parameter(),
                tol_parameter(0),
                {.name = "max_no_improvement",
                 .types = takes::integer | takes::none,
                 .initial = 10,
                 .range = at_least(0),
                 .control = {.place = Place::more, .low = 1, .high = 50}},
                {.name = "init_size", .types = takes::integer | takes::none, .range = at_least(1)},
                n_init_parameter("auto"),
                {.name = "reassignment_ratio",
                 .types = takes::real,
                 .initial = 0.01,
                 .range = at_least(0),
                 .control = {.place = Place::more, .low = 0, .high = 0.5}}},
           .code_lines = 5},
      .fit_signature = weighted_signature(),
      .outputs = centre_outputs({{"n_iter_", "number"}, {"n_steps_", "number"}}),
      .methods = {predict_method(),
                  transform_method(),
                  score_method(),
                  {"partial_fit", weighted_signature(), partial_fit, true}},
      .fit = fit,
      .max_rows = kmeans_max_rows,
      .suggest = suggest};
}

}  // namespace cp::inline cluster
