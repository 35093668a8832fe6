#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "anomaly/declarations.hpp"
#include "anomaly/one_class_svm/one_class_svm.hpp"
#include "core/rounding.hpp"
#include "declaration/run_hints.hpp"

namespace cp::inline anomaly {
namespace {

using Place = Control::Place;

constexpr Attribute<Matrix> kSupportVectors{"support_vectors_"};
constexpr Attribute<Matrix> kWeights{"dual_coef_"};
constexpr Attribute<double> kGamma{"_gamma"};

struct Settings {
  Value gamma;
};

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

SvmKernel kernel_of(const Arguments& arguments, double gamma) {
  auto kernel = arguments.read<SvmKernel>();
  kernel.gamma = gamma;
  return kernel;
}

std::shared_ptr<const Scorer> restore(const Arguments& arguments, const Model& model) {
  return std::make_shared<KernelExpansion>(model[kSupportVectors], model[kWeights].data,
                                           kernel_of(arguments, model[kGamma]));
}

Record attributes_of(const Matrix& X, const OneClassResult& result, double gamma) {
  const std::vector<int> support = support_of(result.weights);
  std::vector<double> weights = result.weights;
  std::erase(weights, 0.0);
  return {{"support_", support},
          kSupportVectors(take_rows(X, support)),
          kWeights(Matrix(1, count(support), std::move(weights))),
          {"intercept_", std::vector<double>{-result.offset}},
          {"n_support_", std::vector<int>{count(support)}},
          {"n_iter_", result.iterations},
          {"fit_status_", result.converged ? 0 : 1},
          kGamma(gamma)};
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  auto options = arguments.read<OneClassOptions>();
  options.kernel = kernel_of(arguments, gamma_of(arguments.read<Settings>().gamma, X));
  options.keep_trace = model.watched;
  // Even "no limit" needs one, because rounding can keep the gap above `tol` for ever.
  if (options.max_iter < 0) options.max_iter = 100'000 + 100 * X.rows;
  OneClassResult result;
  co_await fit_one_class(X, options, result);
  if (!std::isfinite(result.offset)) {
    throw Error(Error::kInvalidData,
                {"one-class-svm.error.overflow",
                 {{"kernel", kKernelNames[static_cast<int>(options.kernel.kind)]}}});
  }
  if (!result.converged) {
    model.warnings.push_back({"one-class-svm.warning.unsettled", {{"moves", result.iterations}}});
  }
  model.attributes = attributes_of(X, result, options.kernel.gamma);
  const auto scorer = restore(arguments, model);
  std::vector<double> scores;
  if (model.watched) co_await scorer->score(X, scores);
  const auto detection = set_offset(arguments, model, std::move(scores), result.offset);
  if (!model.watched) co_return;
  co_await tell_detection(detection, *scorer,
                          one_class_prelude(detection->X, options.kernel, std::move(result)),
                          model.story);
}

int max_rows(const Arguments& /*arguments*/, int columns) {
  return std::min(kMostRows, static_cast<int>(kMemoryBudget / (56.0 * columns + 100)));
}

// "scale" draws one loose outline round everything, and changes when a column is shifted.
Record suggest(const Arguments& arguments, const Record& chosen) {
  if (chosen.has("gamma")) return {};
  const Point variances = column_variances(arguments.X());
  const double spread = std::accumulate(variances.begin(), variances.end(), 0.0);
  return {{"gamma", spread > 0 ? round_to_digits(3 / spread, 2) : 1}};
}

Parameters parameters() {
  return {parameter("nu", &OneClassOptions::nu,
                    {.initial = 0.5,
                     .range = {0, 1, true, false},
                     .control = {.place = Place::main, .low = 0.005, .high = 0.5},
                     .playground = 0.05}),
          parameter("gamma", &Settings::gamma,
                    {.types = takes::real,
                     .initial = "scale",
                     .range = at_least(0),
                     .choices = {"scale", "auto"},
                     .control = {.place = Place::main,
                                 .low = 1,
                                 .high = 1000,
                                 .logarithmic = true,
                                 .unit = Control::Unit::inverse_squared_span}}),
          parameter("kernel", &SvmKernel::kind,
                    {.initial = "rbf", .choices = {kKernelNames.begin(), kKernelNames.end()}}),
          parameter("degree", &SvmKernel::degree, {.initial = 3, .range = at_least(0)}),
          parameter("coef0", &SvmKernel::coef0, {.initial = 0}),
          parameter("tol", &OneClassOptions::tol, {.initial = 1e-3, .range = above(0)}),
          parameter("max_iter", &OneClassOptions::max_iter, {.initial = -1, .range = at_least(-1)}),
          // These only trade memory for time, so any value is honoured.
          {.name = "shrinking", .types = takes::flag, .initial = true},
          verbose_parameter(false),
          {.name = "cache_size", .types = takes::real, .initial = 200, .range = above(0)}};
}

}  // namespace

Estimator declare_one_class_svm() {
  return as_detector<fit, restored_scores<restore>>(
      {.spec = {.id = "one-class-svm",
                .name = "OneClassSVM",
                .parameters = parameters(),
                .best_data = "moons"},
       .outputs = {{"support_", "Int32Array"},
                   kSupportVectors,
                   kWeights,
                   {"intercept_", "Float64Array"},
                   {"n_support_", "Int32Array"},
                   {"n_iter_", "number"},
                   {"fit_status_", "number"}},
       .max_rows = max_rows,
       .suggest = suggest,
       .sklearn = {.module = "svm", .caveat = "script.ties"}});
}

}  // namespace cp::inline anomaly
