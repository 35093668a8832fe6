#include "cluster/graph/affinity_propagation_declaration.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/rounding.hpp"
#include "declaration/arguments.hpp"
#include "declaration/run_hints.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline cluster {
namespace {

struct Settings {
  Value preference;
  std::string affinity;
};

AffinityOptions read_options(const Arguments& arguments, int rows, bool traced) {
  auto options = arguments.read<AffinityOptions>();
  options.traced = traced;
  const Value& preference = arguments.read<Settings>().preference;
  if (preference.is_number()) options.preferences = {preference.number()};
  if (preference.is_array()) {
    require_shape("preference", preference, {rows});
    options.preferences = preference.reals();
  }
  return options;
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const AffinityOptions options = read_options(arguments, X.rows, model.watched);
  RandomState random = random_state(arguments);
  const bool has_places = arguments.read<Settings>().affinity == "euclidean";
  if (!has_places && X.rows != X.cols) {
    throw Error(Error::kInvalidData,
                {"affinity-propagation.error.square", {{"rows", X.rows}, {"columns", X.cols}}});
  }
  Matrix similarities = has_places ? Matrix() : X;
  if (has_places) co_await euclidean_similarities(X, similarities);
  AffinityResult result;
  co_await affinity_propagation(similarities, options, random, result);

  if (result.rounds == 0) model.warnings.push_back({"affinity-propagation.warning.uniform"});
  if (!result.converged) {
    model.warnings.push_back({result.exemplars.empty() ? "affinity-propagation.warning.failed"
                                                       : "affinity-propagation.warning.unsettled",
                              {{"rounds", result.rounds}}});
  }
  model.attributes = {kLabels(result.labels),
                      {"cluster_centers_indices_", result.exemplars},
                      kCentres(has_places ? take_rows(X, result.exemplars) : Matrix(0, X.cols)),
                      {"affinity_matrix_", std::move(similarities)},
                      {"n_iter_", result.rounds}};
  if (!model.watched) co_return;
  model.story =
      affinity_propagation_story(arguments.shared_X(), std::move(result), options.convergence_iter);
}

Value predict(const Arguments& arguments, Model& model) {
  if (arguments.read<Settings>().affinity == "precomputed") {
    throw Error(Error::kInvalidParameter, {"affinity-propagation.error.predict"});
  }
  const Matrix& X = arguments.X();
  const Matrix& centres = model[kCentres];
  if (!centres.empty()) return nearest_centres(X, centres);
  if (!model.watched) model.warnings.push_back({"affinity-propagation.warning.no_exemplar"});
  return std::vector<int>(X.rows, kNoise);
}

int max_rows(const Arguments& arguments, int /*columns*/) {
  const int matrices = arguments.read<Settings>().affinity == "precomputed" ? 4 : 3;
  return static_cast<int>(std::sqrt(kMemoryBudget / (matrices * sizeof(double))));
}

// An exemplar must save a few per cent of the total scatter, which finds a handful of clusters at
// any scale and size. The median similarity finds more of them the more points there are.
Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  const Matrix& X = arguments.X();
  const Point variances = column_variances(X);
  const double variance = std::accumulate(variances.begin(), variances.end(), 0.0);
  if (variance == 0) return {{"preference", -1}};
  Record suggested{{"preference", round_to_digits(-variance * std::max(0.025 * X.rows, 1.0), 2)}};
  // Among few points, the first exemplars can hold for the usual 15 rounds before the last emerges.
  if (X.rows < 50) suggested.set("convergence_iter", 30);
  return suggested;
}

}  // namespace

Estimator declare_affinity_propagation() {
  const Parameters parameters{
      parameter("preference", &Settings::preference,
                {.types = takes::real | takes::vector | takes::none,
                 .control = {.place = Control::Place::main,
                             .low = -4,
                             .high = 0,
                             .unit = Control::Unit::squared_span}}),
      // Low preferences make the messages swing, which the library's default does not damp enough.
      parameter("damping", &AffinityOptions::damping,
                {.initial = 0.5,
                 .range = {.low = 0.5, .high = 1, .open_low = false},
                 .control = {.place = Control::Place::main, .low = 0.5, .high = 0.99},
                 .playground = 0.9}),
      parameter("max_iter", &AffinityOptions::max_iter,
                {.initial = 200,
                 .range = at_least(1),
                 .control = {.place = Control::Place::more, .low = 1, .high = 1000},
                 .playground = 400}),
      parameter("convergence_iter", &AffinityOptions::convergence_iter,
                {.initial = 15,
                 .range = at_least(1),
                 .control = {.place = Control::Place::more, .low = 1, .high = 100}}),
      parameter("affinity", &Settings::affinity,
                {.initial = "euclidean", .choices = {"euclidean", "precomputed"}}),
      {.name = "copy", .types = takes::flag, .initial = true},
      verbose_parameter(false),
      random_state_parameter()};
  return {.spec = {.id = "affinity-propagation",
                   .name = "AffinityPropagation",
                   .parameters = parameters,
                   .code_lines = 6,
                   .idea = "graph",
                   .best_data = "blobs"},
          .outputs = {kLabels,
                      {"cluster_centers_indices_", "Int32Array"},
                      kCentres,
                      {"affinity_matrix_", "Tensor"},
                      {"n_iter_", "number"}},
          .methods = {{"predict", {{samples_input()}, {}, "Int32Array"}, predict}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .sklearn = {.module = "cluster"}};
}

}  // namespace cp::inline cluster
