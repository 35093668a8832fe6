// MinCovDet, and EllipticEnvelope, which adds a threshold to it.
#include <algorithm>
#include <cmath>

#include "anomaly/declarations.hpp"
#include "anomaly/elliptic_envelope/min_cov_det.hpp"
#include "declaration/arguments.hpp"
#include "linalg/dense.hpp"

namespace cp::inline anomaly {
namespace {

// Each C-step factorises a matrix of this side without a pause.
constexpr int kMostColumns = 500;

int rows_to_keep(const Record& arguments) {
  const Matrix& X = arguments["X"].matrix();
  const Value& share = arguments["support_fraction"];
  if (share.is_none()) return std::min((X.rows + X.cols + 2) / 2, X.rows);
  return std::max(static_cast<int>(share.number() * X.rows), 1);
}

std::vector<int> mask_of(const std::vector<int>& support, int rows) {
  std::vector<int> mask(rows);
  for (const int row : support) mask[row] = 1;
  return mask;
}

Run fit_scatter(const Record& arguments, const char* owner, Model& model, McdResult& result) {
  const Matrix& X = arguments["X"].matrix();
  require_two_rows(X, owner);
  if (X.cols > kMostColumns) {
    throw Error(Error::kTooLarge,
                {"elliptic-envelope.error.columns",
                 {{"owner", owner}, {"columns", X.cols}, {"limit", kMostColumns}}});
  }
  const McdOptions options{rows_to_keep(arguments), arguments["assume_centered"].flag(),
                           model.watched};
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
  model.attributes = {
      {"location_", scatter.location},
      {"covariance_", scatter.covariance},
      {"precision_", arguments["store_precision"].flag() ? gram(scatter.whitener) : Value()},
      {"support_", mask_of(result.support, X.rows)},
      {"dist_", std::move(distances)},
      {"raw_location_", result.raw.scatter.location},
      {"raw_covariance_", result.raw.scatter.covariance},
      {"raw_support_", mask_of(result.raw.support, X.rows)}};
}

std::vector<double> negated(const Value& values) {
  std::vector<double> negatives = values.reals();
  for (double& value : negatives) value = -value;
  return negatives;
}

Run fit_alone(const Record& arguments, Model& model) {
  McdResult result;
  co_await fit_scatter(arguments, "MinCovDet", model, result);
}

Run fit_envelope(const Record& arguments, Model& model) {
  McdResult result;
  co_await fit_scatter(arguments, "EllipticEnvelope", model, result);
  const auto detection = set_offset(arguments, model, negated(model.attributes["dist_"]));
  if (!model.watched) co_return;
  co_await tell_detection(detection, result.scatter, envelope_prelude(detection->X, result),
                          model.story);
}

std::shared_ptr<const Scorer> restore(const Record& /*arguments*/, const Record& fitted) {
  return std::make_shared<Scatter>(fitted["location_"].reals(), fitted["covariance_"].matrix());
}

Value mahalanobis(const Record& arguments, Model& model) {
  return negated(restored_scores(arguments, model, restore));
}

// Every 30 rows bring a candidate, which holds up to eight matrices.
int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (2.2 * columns * columns + 32.0 * columns + 150));
}

}  // namespace

Estimator min_cov_det_declaration() {
  const Parameters parameters{{.name = "support_fraction",
                               .types = takes::real | takes::none,
                               .range = {0, 1, true, false},
                               .control = {.place = Control::Place::main, .low = 0.5, .high = 1},
                               .playground = 0.75},
                              {.name = "assume_centered", .types = takes::flag, .initial = false},
                              {.name = "store_precision", .types = takes::flag, .initial = true},
                              random_state_parameter()};
  return {.spec = {.name = "MinCovDet", .parameters = parameters},
          .outputs = {{"location_", "Float64Array"},
                      {"covariance_", "Tensor"},
                      {"precision_", "Tensor | null"},
                      {"support_", "Int32Array"},
                      {"dist_", "Float64Array"},
                      {"raw_location_", "Float64Array"},
                      {"raw_covariance_", "Tensor"},
                      {"raw_support_", "Int32Array"}},
          .methods = {{"mahalanobis", {{samples_input()}, {}, "Float64Array"}, mahalanobis}},
          .fit = fit_alone,
          .max_rows = max_rows};
}

Estimator elliptic_envelope_declaration() {
  Estimator estimator = min_cov_det_declaration();
  estimator.spec.id = "elliptic-envelope";
  estimator.spec.name = "EllipticEnvelope";
  estimator.spec.parameters.insert(estimator.spec.parameters.begin(), contamination_parameter(0.1));
  return as_detector<fit_envelope, restored_scores<restore>>(std::move(estimator));
}

}  // namespace cp::inline anomaly
