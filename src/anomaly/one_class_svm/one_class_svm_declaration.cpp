#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "anomaly/declarations.hpp"
#include "anomaly/one_class_svm/one_class_svm.hpp"
#include "core/rounding.hpp"

namespace cp::inline anomaly {
namespace {

using Place = Control::Place;

// In the order of `SvmKernel::Kind`.
constexpr std::array kKernelNames{"rbf", "linear", "poly", "sigmoid"};
// The time grows with the square of the rows.
constexpr int kMostRows = 200'000;

double gamma_of(const Value& given, const Matrix& X) {
  if (given.is_number()) return given.number();
  if (given.is("auto")) return 1.0 / X.cols;
  const double variance = column_variances(Matrix(count(X.data), 1, X.data))[0];
  return variance > 0 ? 1 / (X.cols * variance) : 1;
}

SvmKernel kernel_of(const Record& arguments, double gamma) {
  const auto kind =
      std::ranges::find(kKernelNames, arguments["kernel"].text()) - kKernelNames.begin();
  return {static_cast<SvmKernel::Kind>(kind), gamma, arguments["coef0"].number(),
          arguments["degree"].integer()};
}

std::shared_ptr<const Scorer> restore(const Record& arguments, const Record& fitted) {
  return std::make_shared<KernelExpansion>(fitted["support_vectors_"].matrix(),
                                           fitted["dual_coef_"].reals(),
                                           kernel_of(arguments, fitted["_gamma"].number()));
}

Record attributes_of(const Matrix& X, const OneClassResult& result, double gamma) {
  const std::vector<int> support = support_of(result.weights);
  std::vector<double> weights = result.weights;
  std::erase(weights, 0.0);
  return {{"support_", support},
          {"support_vectors_", take_rows(X, support)},
          {"dual_coef_", Matrix(1, count(support), std::move(weights))},
          {"intercept_", std::vector<double>{-result.offset}},
          {"n_support_", std::vector<int>{count(support)}},
          {"n_iter_", result.iterations},
          {"fit_status_", result.converged ? 0 : 1},
          {"_gamma", gamma}};
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const int max_iter = arguments["max_iter"].integer();
  // Even "no limit" needs one, because rounding can keep the gap above `tol` for ever.
  const OneClassOptions options{kernel_of(arguments, gamma_of(arguments["gamma"], X)),
                                arguments["nu"].number(), arguments["tol"].number(),
                                max_iter < 0 ? 100'000 + 100 * X.rows : max_iter, model.watched};
  OneClassResult result;
  co_await fit_one_class(X, options, result);
  if (!std::isfinite(result.offset)) {
    throw Error(Error::kInvalidData,
                {"one-class-svm.error.overflow", {{"kernel", arguments["kernel"]}}});
  }
  if (!result.converged) {
    model.warnings.push_back({"one-class-svm.warning.unsettled", {{"moves", result.iterations}}});
  }
  model.attributes = attributes_of(X, result, options.kernel.gamma);
  const auto scorer = restore(arguments, model.attributes);
  std::vector<double> scores;
  if (model.watched) co_await scorer->score(X, scores);
  const auto detection = set_offset(arguments, model, std::move(scores), result.offset);
  if (!model.watched) co_return;
  co_await tell_detection(detection, *scorer,
                          one_class_prelude(detection->X, options.kernel, std::move(result)),
                          model.story);
}

int max_rows(const Record& /*arguments*/, int columns) {
  return std::min(kMostRows, static_cast<int>(kMemoryBudget / (56.0 * columns + 100)));
}

// "scale" draws one loose outline round everything, and changes when a column is shifted.
Record suggest(const Record& arguments, const Record& chosen) {
  if (chosen.has("gamma")) return {};
  const Point variances = column_variances(arguments["X"].matrix());
  const double spread = std::accumulate(variances.begin(), variances.end(), 0.0);
  return {{"gamma", spread > 0 ? round_to_digits(3 / spread, 2) : 1}};
}

Parameters parameters() {
  return {
      {.name = "nu",
       .types = takes::real,
       .initial = 0.5,
       .range = {0, 1, true, false},
       .control = {.place = Place::main, .low = 0.005, .high = 0.5},
       .playground = 0.05},
      {.name = "gamma",
       .types = takes::real,
       .initial = "scale",
       .range = at_least(0),
       .choices = {"scale", "auto"},
       .control = {.place = Place::main,
                   .low = 1,
                   .high = 1000,
                   .logarithmic = true,
                   .unit = Control::Unit::inverse_squared_span}},
      {.name = "kernel", .initial = "rbf", .choices = {kKernelNames.begin(), kKernelNames.end()}},
      {.name = "degree", .types = takes::integer, .initial = 3, .range = at_least(0)},
      {.name = "coef0", .types = takes::real, .initial = 0},
      {.name = "tol", .types = takes::real, .initial = 1e-3, .range = above(0)},
      {.name = "max_iter", .types = takes::integer, .initial = -1, .range = at_least(-1)},
      // These only trade memory for time, so any value is honoured.
      {.name = "shrinking", .types = takes::flag, .initial = true},
      {.name = "cache_size", .types = takes::real, .initial = 200, .range = above(0)}};
}

}  // namespace

Estimator one_class_svm_declaration() {
  return as_detector<fit, restored_scores<restore>>(
      {.spec = {"one-class-svm", "OneClassSVM", parameters()},
       .outputs = {{"support_", "Int32Array"},
                   {"support_vectors_", "Tensor"},
                   {"dual_coef_", "Tensor"},
                   {"intercept_", "Float64Array"},
                   {"n_support_", "Int32Array"},
                   {"n_iter_", "number"},
                   {"fit_status_", "number"}},
       .max_rows = max_rows,
       .suggest = suggest});
}

}  // namespace cp::inline anomaly
