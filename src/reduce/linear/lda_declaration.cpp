#include <algorithm>
#include <cmath>
#include <numeric>

#include "classify/labels.hpp"
#include "classify/linear_classifier.hpp"
#include "declaration/labels.hpp"
#include "declaration/result_size.hpp"
#include "linalg/dense.hpp"
#include "linalg/eigen/singular.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/declarations.hpp"
#include "reduce/linear/lda.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline reduce {
namespace {

constexpr Attribute<std::vector<double>> kPriors{"priors_"};
constexpr Attribute<std::vector<double>> kOverallMean{"xbar_"};
constexpr Attribute<Matrix> kScalings{"scalings_"};
constexpr Attribute<Matrix> kPlaces{"_places"};

struct Settings {
  Value priors;
  bool store_covariance = false;
  double tol = 0;
};

std::vector<double> read_priors(const Arguments& arguments, const EncodedLabels& y, Model& model) {
  const auto settings = arguments.read<Settings>();
  std::vector<double> priors(y.class_count);
  const bool given = settings.priors.is_array();
  if (given) {
    require_shape("priors", settings.priors, {y.class_count});
    priors = settings.priors.reals();
  } else {
    for (const int code : y.codes) ++priors[code];
  }
  const double total = std::accumulate(priors.begin(), priors.end(), 0.);
  if (total == 0) throw Error(Error::kInvalidParameter, {"lda.error.priors"});
  if (given && std::abs(total - 1) > 1e-5) {
    model.warnings.push_back({"lda.warning.priors", {{"total", total}}});
  }
  for (double& prior : priors) prior /= total;
  return priors;
}

int read_components(const Arguments& arguments, int classes) {
  const Matrix& X = arguments.X();
  const Value& given = arguments.read<Reduction>().n_components;
  const int limit = std::min(classes - 1, X.cols);
  const Record values{{"value", given},
                      {"limit", limit},
                      {"classes", classes},
                      {"rows", X.rows},
                      {"columns", X.cols}};
  if (classes < 2 || classes >= X.rows) {
    throw Error(Error::kInvalidData, {"lda.error.classes", values});
  }
  if (given.is_none()) return limit;
  if (given.number() > limit)
    throw Error(Error::kInvalidParameter, {"lda.error.components", values});
  return given.integer();
}

// Of two classes, scikit-learn gives only the lead of the second, as a vector.
Value as_decisions(Matrix scores) {
  if (scores.cols != 2) return scores;
  std::vector<double> leads(scores.rows);
  for (int i = 0; i < scores.rows; ++i) leads[i] = scores(i, 1) - scores(i, 0);
  return leads;
}

void store_linear_rule(const LdaResult& result, const std::vector<double>& priors, Model& model) {
  Matrix slopes = multiplied(result.places, result.axes);
  const Matrix origin = projected(Matrix(1, slopes.cols), result.centre, result.axes);
  std::vector<double> intercepts = class_scores(origin, result.places, priors).data;
  if (slopes.rows == 2) {
    for (int j = 0; j < slopes.cols; ++j) slopes(0, j) = slopes(1, j) - slopes(0, j);
    keep_rows(slopes, 1);
    intercepts = {intercepts[1] - intercepts[0]};
  }
  model.attributes.merge({{"coef_", std::move(slopes)}, {"intercept_", std::move(intercepts)}});
}

Run fit(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  const EncodedLabels y = encode_labels(read_y(arguments));
  const int wanted = read_components(arguments, y.class_count);
  const LdaOptions options{read_priors(arguments, y, model), settings.tol,
                           settings.store_covariance};
  if (options.with_covariance) require_cells(X.cols, X.cols);
  LdaResult result;
  co_await lda(X, y.codes, options, result);
  if (result.axes.empty()) {
    throw Error(Error::kInvalidData, {"lda.error.no_spread", {{"tol", options.tol}}});
  }
  result.shares.resize(std::min(wanted, result.axes.rows));
  model.attributes = {kClasses(y.classes),
                      kPriors(options.priors),
                      kMeans(result.means),
                      kOverallMean(result.centre),
                      kScalings(transposed(result.axes)),
                      kVarianceShares(result.shares),
                      {"covariance_", options.with_covariance ? Value(result.covariance) : Value()},
                      kPlaces(result.places)};
  store_linear_rule(result, options.priors, model);
  if (model.watched) co_await lda_story(X, result, model.story);
}

Value transform(const Arguments& arguments, Model& model) {
  Matrix axes = transposed(model[kScalings]);
  keep_rows(axes, count(model[kVarianceShares]));
  return projected(arguments.X(), model[kOverallMean], axes);
}

Matrix scores_of(const Arguments& arguments, const Model& model) {
  const Matrix& X = arguments.X();
  require_cells(X.rows, model[kPlaces].rows);
  const Matrix axes = transposed(model[kScalings]);
  return class_scores(projected(X, model[kOverallMean], axes), model[kPlaces], model[kPriors]);
}

Value decision_function(const Arguments& arguments, Model& model) {
  return as_decisions(scores_of(arguments, model));
}

Value predict(const Arguments& arguments, Model& model) {
  return EncodedLabels{.classes = model[kClasses]}.decode(
      best_classes(scores_of(arguments, model)));
}

Value predict_proba(const Arguments& arguments, Model& model) {
  return class_probabilities(scores_of(arguments, model));
}

Value score(const Arguments& arguments, Model& model) {
  return accuracy(arguments, predict(arguments, model));
}

Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  int k = std::min(2, arguments.X().cols);
  const Value& y = arguments.read<Targets>().y;
  if (!y.is_none() && encode_labels(y).class_count < 3) k = 1;
  return {{"n_components", k}};
}

}  // namespace

Estimator declare_lda() {
  Estimator estimator = linear_reducer(
      "lda", "LinearDiscriminantAnalysis", "discriminant_analysis",
      {{.name = "solver", .initial = "svd", .choices = {"svd"}},
       parameter("priors", &Settings::priors,
                 {.types = takes::vector | takes::none, .range = at_least(0)}),
       parameter("store_covariance", &Settings::store_covariance, {.initial = false}),
       parameter("tol", &Settings::tol, {.initial = 1e-4, .range = at_least(0)})});
  estimator.spec.parameters.front().control.high = 9;
  estimator.fit_signature = {labelled_inputs()};
  estimator.outputs = {{"classes_", kLabelsType},
                       kPriors,
                       kMeans,
                       kOverallMean,
                       kScalings,
                       kVarianceShares,
                       {"covariance_", "Tensor | null"},
                       {"coef_", "Tensor"},
                       {"intercept_", "Float64Array"}};
  estimator.methods = {
      matrix_method("transform", transform),
      matrix_method("predict_proba", predict_proba),
      {"decision_function", {{samples_input()}, {}, "Tensor | Float64Array"}, decision_function},
      {"predict", {{samples_input()}, {}, kLabelsType}, predict},
      {"score", {labelled_inputs(), {sample_weight_option()}, "number"}, score}};
  estimator.fit = fit;
  estimator.suggest = suggest;
  return estimator;
}

}  // namespace cp::inline reduce
