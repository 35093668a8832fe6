#include <algorithm>
#include <cmath>
#include <numeric>

#include "classify/labels.hpp"
#include "classify/linear_classifier.hpp"
#include "declaration/arguments.hpp"
#include "declaration/labels.hpp"
#include "linalg/dense.hpp"
#include "linalg/eigen/singular.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/declarations.hpp"
#include "reduce/linear/lda.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline reduce {
namespace {

std::vector<double> read_priors(const Record& arguments, const EncodedLabels& y, Model& model) {
  std::vector<double> priors(y.class_count);
  const bool given = arguments["priors"].is_array();
  if (given) {
    require_shape(arguments, "priors", {y.class_count});
    priors = arguments["priors"].reals();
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

int read_components(const Record& arguments, int classes) {
  const Matrix& X = arguments["X"].matrix();
  const Value& given = arguments["n_components"];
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

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const EncodedLabels y = encode_labels(read_y(arguments));
  const int wanted = read_components(arguments, y.class_count);
  const LdaOptions options{read_priors(arguments, y, model), arguments["tol"].number(),
                           arguments["store_covariance"].flag()};
  if (options.with_covariance) require_cells(X.cols, X.cols);
  LdaResult result;
  co_await lda(X, y.codes, options, result);
  if (result.axes.empty()) {
    throw Error(Error::kInvalidData, {"lda.error.no_spread", {{"tol", options.tol}}});
  }
  result.shares.resize(std::min(wanted, result.axes.rows));
  model.attributes = {{"classes_", y.classes},
                      {"priors_", options.priors},
                      {"means_", result.means},
                      {"xbar_", result.centre},
                      {"scalings_", transposed(result.axes)},
                      {"explained_variance_ratio_", result.shares},
                      {"covariance_", options.with_covariance ? Value(result.covariance) : Value()},
                      {"_places", result.places}};
  store_linear_rule(result, options.priors, model);
  if (model.watched) co_await lda_story(X, result, model.story);
}

Value transform(const Record& arguments, Model& model) {
  const Record& fitted = model.attributes;
  Matrix axes = transposed(fitted["scalings_"].matrix());
  keep_rows(axes, count(fitted["explained_variance_ratio_"].reals()));
  return projected(arguments["X"].matrix(), fitted["xbar_"].reals(), axes);
}

Matrix scores_of(const Record& arguments, const Model& model) {
  const Record& fitted = model.attributes;
  const Matrix& X = arguments["X"].matrix();
  require_cells(X.rows, fitted["_places"].matrix().rows);
  const Matrix axes = transposed(fitted["scalings_"].matrix());
  return class_scores(projected(X, fitted["xbar_"].reals(), axes), fitted["_places"].matrix(),
                      fitted["priors_"].reals());
}

Value decision_function(const Record& arguments, Model& model) {
  return as_decisions(scores_of(arguments, model));
}

Value predict(const Record& arguments, Model& model) {
  return EncodedLabels{.classes = model.attributes["classes_"]}.decode(
      best_classes(scores_of(arguments, model)));
}

Value predict_proba(const Record& arguments, Model& model) {
  return class_probabilities(scores_of(arguments, model));
}

Value score(const Record& arguments, Model& model) {
  return accuracy(arguments, predict(arguments, model));
}

Record suggest(const Record& arguments, const Record& /*chosen*/) {
  int k = std::min(2, arguments["X"].matrix().cols);
  const Value& y = arguments["y"];
  if (!y.is_none() && encode_labels(y).class_count < 3) k = 1;
  return {{"n_components", k}};
}

}  // namespace

Estimator lda_declaration() {
  Estimator estimator = linear_reducer(
      "lda", "LinearDiscriminantAnalysis", 4,
      {{.name = "solver", .initial = "svd", .choices = {"svd"}},
       {.name = "priors", .types = takes::vector | takes::none, .range = at_least(0)},
       flag_parameter("store_covariance", false),
       {.name = "tol", .types = takes::real, .initial = 1e-4, .range = at_least(0)}});
  estimator.spec.parameters.front().control.high = 9;
  estimator.fit_signature = {labelled_inputs()};
  estimator.outputs = {{"classes_", kLabelsType},
                       {"priors_", "Float64Array"},
                       {"means_", "Tensor"},
                       {"xbar_", "Float64Array"},
                       {"scalings_", "Tensor"},
                       {"explained_variance_ratio_", "Float64Array"},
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
