// MinCovDet, and EllipticEnvelope, which adds a threshold to it.
#include <algorithm>
#include <cmath>

#include "anomaly/declarations.hpp"
#include "anomaly/elliptic_envelope/min_cov_det.hpp"
#include "linalg/dense.hpp"

namespace cp::inline anomaly {
namespace {

constexpr Attribute<std::vector<double>> kLocation{"location_"};
constexpr Attribute<Matrix> kCovariance{"covariance_"};
constexpr Attribute<std::vector<double>> kDistances{"dist_"};

struct Settings {
  std::optional<double> support_fraction;
  bool assume_centered = false;
  bool store_precision = false;
};

// Each C-step factorises a matrix of this side without a pause.
constexpr int kMostColumns = 500;

int rows_to_keep(const Arguments& arguments) {
  const Matrix& X = arguments.X();
  const auto share = arguments.read<Settings>().support_fraction;
  if (!share) return std::min((X.rows + X.cols + 2) / 2, X.rows);
  return std::max(static_cast<int>(*share * X.rows), 1);
}

std::vector<int> mask_of(const std::vector<int>& support, int rows) {
  std::vector<int> mask(rows);
  for (const int row : support) mask[row] = 1;
  return mask;
}

Run fit_scatter(const Arguments& arguments, const char* owner, Model& model, McdResult& result) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  require_two_rows(X, owner);
  if (X.cols > kMostColumns) {
    throw Error(Error::kTooLarge,
                {"elliptic-envelope.error.columns",
                 {{"owner", owner}, {"columns", X.cols}, {"limit", kMostColumns}}});
  }
  const McdOptions options{rows_to_keep(arguments), settings.assume_centered, model.watched};
  RandomState random = random_state(arguments);
  co_await fit_min_cov_det(X, options, random, result);
  if (result.support.empty()) {
    throw Error(Error::kInvalidData, {"elliptic-envelope.error.pile", {{"kept", options.kept}}});
  }
  const Scatter& scatter = result.scatter;
  if (std::isinf(scatter.log_determinant)) {
    model.warnings.push_back({"elliptic-envelope.warning.flat"});
  }
  std::vector<double> distances;
  co_await scatter.distances(X, distances);
  model.attributes = {kLocation(scatter.location),
                      kCovariance(scatter.covariance),
                      {"precision_", settings.store_precision ? gram(scatter.whitener) : Value()},
                      {"support_", mask_of(result.support, X.rows)},
                      kDistances(std::move(distances)),
                      {"raw_location_", result.raw.scatter.location},
                      {"raw_covariance_", result.raw.scatter.covariance},
                      {"raw_support_", mask_of(result.raw.support, X.rows)}};
}

std::vector<double> negated(std::vector<double> negatives) {
  for (double& value : negatives) value = -value;
  return negatives;
}

Run fit_alone(const Arguments& arguments, Model& model) {
  McdResult result;
  co_await fit_scatter(arguments, "MinCovDet", model, result);
}

Run fit_envelope(const Arguments& arguments, Model& model) {
  McdResult result;
  co_await fit_scatter(arguments, "EllipticEnvelope", model, result);
  const auto detection = set_offset(arguments, model, negated(model[kDistances]));
  if (!model.watched) co_return;
  co_await tell_detection(detection, result.scatter, envelope_prelude(detection->X, result),
                          model.story);
}

std::shared_ptr<const Scorer> restore(const Arguments& /*arguments*/, const Model& model) {
  return std::make_shared<Scatter>(model[kLocation], model[kCovariance]);
}

Value mahalanobis(const Arguments& arguments, Model& model) {
  return negated(restored_scores(arguments, model, restore).reals());
}

// Every 30 rows bring a candidate, which holds up to eight matrices.
int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (2.2 * columns * columns + 32.0 * columns + 150));
}

}  // namespace

Estimator declare_min_cov_det() {
  const Parameters parameters{
      parameter("support_fraction", &Settings::support_fraction,
                {.range = {0, 1, true, false},
                 .control = {.place = Control::Place::main, .low = 0.5, .high = 1},
                 .playground = 0.75}),
      parameter("assume_centered", &Settings::assume_centered, {.initial = false}),
      parameter("store_precision", &Settings::store_precision, {.initial = true}),
      random_state_parameter()};
  return {.spec = {.name = "MinCovDet", .parameters = parameters},
          .outputs = {kLocation,
                      kCovariance,
                      {"precision_", "Tensor | null"},
                      {"support_", "Int32Array"},
                      kDistances,
                      {"raw_location_", "Float64Array"},
                      {"raw_covariance_", "Tensor"},
                      {"raw_support_", "Int32Array"}},
          .methods = {{"mahalanobis", {{samples_input()}, {}, "Float64Array"}, mahalanobis}},
          .fit = fit_alone,
          .max_rows = max_rows,
          .sklearn = {.module = "covariance"}};
}

Estimator declare_elliptic_envelope() {
  Estimator estimator = declare_min_cov_det();
  estimator.spec.id = "elliptic-envelope";
  estimator.spec.name = "EllipticEnvelope";
  estimator.spec.best_data = "stretched";
  estimator.spec.parameters.insert(estimator.spec.parameters.begin(), contamination_parameter(0.1));
  return as_detector<fit_envelope, restored_scores<restore>>(std::move(estimator));
}

}  // namespace cp::inline anomaly
