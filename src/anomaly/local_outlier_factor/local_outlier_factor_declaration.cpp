#include <algorithm>
#include <cmath>

#include "anomaly/declarations.hpp"
#include "anomaly/local_outlier_factor/local_outlier_factor.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/neighbours_declaration.hpp"

namespace cp::inline anomaly {
namespace {

constexpr Attribute<int> kNeighbours{"n_neighbors_"};
constexpr Attribute<std::vector<double>> kRadii{"_radii"};
constexpr Attribute<std::vector<double>> kDensities{"_densities"};

struct Settings {
  int n_neighbors = 0;
  bool novelty = false;
};

constexpr int kUsualNeighbours = 20;
// Only the nearly infinite density of a pile gives a score below this.
constexpr double kPileScore = -1e7;

Run fit(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  require_two_rows(X, "LocalOutlierFactor");
  const int wanted = settings.n_neighbors;
  const int k = std::min(wanted, X.rows - 1);
  if (wanted > X.rows) {
    model.warnings.push_back({"local-outlier-factor.warning.few", {{"value", wanted}, {"k", k}}});
  }
  const MeasuredRows rows = measured_rows(arguments, arguments.shared_X());
  NeighbourIndex index;
  co_await index.build(*rows.points, rows.metric);
  const auto factors = std::make_shared<LocalOutlierFactor>(std::move(index), k);
  std::vector<double> scores;
  co_await factors->fit(scores);
  if (std::ranges::min(scores) < kPileScore) {
    model.warnings.push_back({"local-outlier-factor.warning.pile", {{"k", k}}});
  }
  model.attributes = {kOwnScores(scores),
                      kNeighbours(k),
                      {"n_samples_fit_", X.rows},
                      kFittedRows(arguments.shared_X())};
  if (settings.novelty)
    model.attributes.merge({kRadii(factors->radii), kDensities(factors->densities)});
  const auto detection = set_offset(arguments, model, std::move(scores), -1.5);
  model.set(kLabels, verdicts(model[kOwnScores], model).integers());
  if (!model.watched) co_return;
  // So that the playground can probe new places without a second fit for novelties.
  model.cache.keep<std::shared_ptr<const Scorer>>(factors);
  co_await tell_detection(detection, *factors, local_outlier_prelude(detection, factors),
                          model.story);
}

std::shared_ptr<const Scorer> restore(const Arguments& arguments, const Model& model) {
  const auto [points, metric] =
      measured_rows(arguments, model.attributes[kFittedRows.name].shared_matrix());
  auto factors =
      std::make_shared<LocalOutlierFactor>(NeighbourIndex(*points, metric), model[kNeighbours]);
  factors->radii = model[kRadii];
  factors->densities = model[kDensities];
  return factors;
}

Value score_samples(const Arguments& arguments, Model& model) {
  if (!model.has(kRadii) && model.cache.find<std::shared_ptr<const Scorer>>() == nullptr) {
    throw Error(Error::kInvalidParameter, {"local-outlier-factor.error.novelty"});
  }
  read_metric(arguments, arguments.X());
  return restored_scores(arguments, model, restore);
}

// Each row has a table of neighbours, and few rows cannot have many neighbours.
int max_rows(const Arguments& arguments, int columns) {
  const auto rows_with = [&](double k) { return kMemoryBudget / (12 * k + 40.0 * columns + 100); };
  const double k =
      std::min<double>(arguments.read<Settings>().n_neighbors, std::sqrt(kMemoryBudget / 12));
  return static_cast<int>(rows_with(k));
}

Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  return {{"n_neighbors", std::clamp(arguments.X().rows / 3, 1, kUsualNeighbours)}};
}

Parameters parameters() {
  return with_search_hints(
      {contamination_parameter("auto"),
       parameter("n_neighbors", &Settings::n_neighbors,
                 {.initial = kUsualNeighbours,
                  .range = at_least(1),
                  .control = {.place = Control::Place::main, .low = 1, .high = 100}}),
       metric_or_table_parameter("minkowski"), minkowski_p_parameter(),
       parameter("novelty", &Settings::novelty, {.initial = false})});
}

}  // namespace

Estimator declare_local_outlier_factor() {
  return as_detector<fit, score_samples>(
      {.spec = {.id = "local-outlier-factor",
                .name = "LocalOutlierFactor",
                .parameters = parameters(),
                .best_data = "unequal"},
       .outputs = {kOwnScores, kLabels, kNeighbours, {"n_samples_fit_", "number"}},
       .methods = nearest_neighbour_methods(),
       .max_rows = max_rows,
       .suggest = suggest,
       .sklearn = {.module = "neighbors"}});
}

}  // namespace cp::inline anomaly
