#include <algorithm>
#include <cmath>

#include "anomaly/declarations.hpp"
#include "anomaly/local_outlier_factor/local_outlier_factor.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline anomaly {
namespace {

constexpr int kUsualNeighbours = 20;
// Only the nearly infinite density of a pile gives a score below this.
constexpr double kPileScore = -1e7;

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  require_two_rows(X, "LocalOutlierFactor");
  const int wanted = arguments["n_neighbors"].integer();
  const int k = std::min(wanted, X.rows - 1);
  if (wanted > X.rows) {
    model.warnings.push_back({"local-outlier-factor.warning.few", {{"value", wanted}, {"k", k}}});
  }
  NeighbourIndex index;
  co_await index.build(X, read_metric(arguments, X));
  const auto factors = std::make_shared<LocalOutlierFactor>(std::move(index), k);
  std::vector<double> scores;
  co_await factors->fit(scores);
  if (std::ranges::min(scores) < kPileScore) {
    model.warnings.push_back({"local-outlier-factor.warning.pile", {{"k", k}}});
  }
  model.attributes = {
      {"negative_outlier_factor_", scores}, {"n_neighbors_", k}, {"n_samples_fit_", X.rows}};
  if (arguments["novelty"].flag()) {
    model.attributes.merge(
        {{"_X", arguments["X"]}, {"_radii", factors->radii}, {"_densities", factors->densities}});
  }
  const auto detection = set_offset(arguments, model, std::move(scores), -1.5);
  model.attributes.set("labels_", verdicts(model.attributes["negative_outlier_factor_"], model));
  if (!model.watched) co_return;
  co_await tell_detection(detection, *factors, local_outlier_prelude(detection, factors),
                          model.story);
}

std::shared_ptr<const Scorer> restore(const Record& arguments, const Record& fitted) {
  auto factors = std::make_shared<LocalOutlierFactor>(
      NeighbourIndex(fitted["_X"].matrix(), read_metric(arguments)),
      fitted["n_neighbors_"].integer());
  factors->radii = fitted["_radii"].reals();
  factors->densities = fitted["_densities"].reals();
  return factors;
}

Value score_samples(const Record& arguments, Model& model) {
  if (!model.attributes.has("_X")) {
    throw Error(Error::kInvalidParameter, {"local-outlier-factor.error.novelty"});
  }
  read_metric(arguments, arguments["X"].matrix());
  return restored_scores(arguments, model, restore);
}

// Each row has a table of neighbours, and few rows cannot have many neighbours.
int max_rows(const Record& arguments, int columns) {
  const auto rows_with = [&](double k) { return kMemoryBudget / (12 * k + 40.0 * columns + 100); };
  const double k = std::min(arguments["n_neighbors"].number(), std::sqrt(kMemoryBudget / 12));
  return static_cast<int>(rows_with(k));
}

Record suggest(const Record& arguments, const Record& /*chosen*/) {
  return {{"n_neighbors", std::clamp(arguments["X"].matrix().rows / 3, 1, kUsualNeighbours)}};
}

Parameters parameters() {
  return with_search_hints({contamination_parameter("auto"),
                            {.name = "n_neighbors",
                             .types = takes::integer,
                             .initial = kUsualNeighbours,
                             .range = at_least(1),
                             .control = {.place = Control::Place::main, .low = 1, .high = 100}},
                            metric_parameter("minkowski"),
                            minkowski_p_parameter(),
                            {.name = "novelty", .types = takes::flag, .initial = false}});
}

}  // namespace

Estimator local_outlier_factor_declaration() {
  return as_detector<fit, score_samples>(
      {.spec = {"local-outlier-factor", "LocalOutlierFactor", parameters()},
       .outputs = {{"negative_outlier_factor_", "Float64Array"},
                   {"labels_", "Int32Array"},
                   {"n_neighbors_", "number"},
                   {"n_samples_fit_", "number"}},
       .max_rows = max_rows,
       .suggest = suggest});
}

}  // namespace cp::inline anomaly
