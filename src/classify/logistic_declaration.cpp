#include <algorithm>

#include "classify/declarations.hpp"
#include "classify/labels.hpp"
#include "classify/logistic.hpp"
#include "declaration/arguments.hpp"
#include "declaration/labels.hpp"
#include "linalg/dense.hpp"

namespace cp::inline classify {
namespace {

EncodedLabels read_classes(const Value& labels) {
  EncodedLabels encoded = encode_labels(labels);
  if (encoded.class_count >= 2) return encoded;
  throw Error(Error::kInvalidData, {"classify.error.one_class"});
}

std::vector<double> row_weights(const Record& arguments, const EncodedLabels& y) {
  std::vector<double> weights = sample_weights(arguments, count(y.codes));
  weights.resize(y.codes.size(), 1);
  std::vector<double> totals(y.class_count);
  double total = 0;
  for (int i = 0; i < count(weights); ++i) {
    totals[y.codes[i]] += weights[i];
    total += weights[i];
  }
  if (std::ranges::min(totals) == 0) {
    throw Error(Error::kInvalidParameter, {"classify.error.weightless_class"});
  }
  if (arguments["class_weight"].is_none()) return weights;
  for (int i = 0; i < count(weights); ++i) weights[i] *= total / y.class_count / totals[y.codes[i]];
  return weights;
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const EncodedLabels y = read_classes(read_y(arguments));
  // The solver holds several tables of this size at once.
  if (64.0 * y.class_count * (X.rows + X.cols) > kMemoryBudget / 2) {
    throw Error(Error::kTooLarge,
                {"classify.error.classes", {{"classes", y.class_count}, {"rows", X.rows}}});
  }
  const bool liblinear = arguments["solver"].is("liblinear");
  if (liblinear && y.class_count > 2) {
    throw Error(Error::kInvalidParameter,
                {"classify.error.liblinear", {{"classes", y.class_count}}});
  }
  const LogisticOptions options{
      arguments["penalty"].is_none() ? kInfinity : arguments["C"].number(),
      arguments["fit_intercept"].flag(), liblinear, arguments["max_iter"].integer(),
      row_weights(arguments, y)};
  LogisticResult result;
  co_await fit_logistic(X, y.codes, y.class_count, options, result);
  if (!result.converged) {
    model.warnings.push_back({"classify.warning.unsettled", {{"rounds", result.iterations}}});
  }
  if (result.far_row) {
    model.warnings.push_back({"classify.warning.far_row", {{"row", *result.far_row}}});
  }
  model.attributes = {{"classes_", y.classes},
                      {"coef_", std::move(result.classifier.coefficients)},
                      {"intercept_", std::move(result.classifier.intercepts)},
                      {"n_iter_", std::vector<int>{result.iterations}}};
}

Matrix scores_of(const Record& arguments, const Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const Record& fitted = model.attributes;
  require_answer_fits(1.0 * X.rows * fitted["coef_"].matrix().rows);
  return LinearClassifier{fitted["coef_"].matrix(), fitted["intercept_"].reals()}.scores(X);
}

Value decision_function(const Record& arguments, Model& model) {
  Matrix scores = scores_of(arguments, model);
  return scores.cols == 1 ? Value(std::move(scores.data)) : Value(std::move(scores));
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

int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / 2 / (24.0 * columns + 48));
}

Parameters parameters() {
  return {{.name = "C", .types = takes::real, .initial = 1, .range = between(1e-100, kInfinity)},
          {.name = "penalty", .types = takes::none, .initial = "l2", .choices = {"l2"}},
          {.name = "l1_ratio", .types = takes::real, .initial = 0, .range = between(0, 0)},
          {.name = "fit_intercept", .types = takes::flag, .initial = true},
          {.name = "class_weight", .types = takes::none, .choices = {"balanced"}},
          {.name = "max_iter", .types = takes::integer, .initial = 100, .range = at_least(0)},
          {.name = "solver",
           .initial = "lbfgs",
           .choices = {"lbfgs", "newton-cg", "newton-cholesky", "sag", "saga", "liblinear"}},
          // The optimum is unique and is always reached, which honours any value of these.
          {.name = "tol", .types = takes::real, .initial = 1e-4, .range = at_least(0)},
          {.name = "n_jobs", .types = takes::integer | takes::none},
          random_state_parameter()};
}

Value class_targets(const Record& arguments) {
  const EncodedLabels y = read_classes(arguments["y"]);
  require_answer_fits(1.0 * y.class_count * count(y.codes));
  Value::List targets;
  for (int k = y.class_count == 2 ? 1 : 0; k < y.class_count; ++k) {
    targets.emplace_back(against_rest(y.codes, k));
  }
  return Record{{"classes", y.classes}, {"targets", std::move(targets)}};
}

Value join_classes(const Record& arguments) {
  Matrix scores = transposed(arguments["by_class"].matrix());
  if (arguments["into"].is("scores")) return scores;
  if (arguments["into"].is("probabilities")) return normalised_rows(std::move(scores));
  return encode_labels(arguments["classes"]).decode(best_classes(scores));
}

}  // namespace

Estimator logistic_regression_declaration() {
  Parameter weights = sample_weight_option();
  weights.range = at_least(0);
  const Parameters samples{samples_input()};
  return {
      .spec = {.name = "LogisticRegression", .parameters = parameters()},
      .fit_signature = {labelled_inputs(), {weights}},
      .outputs = {{"classes_", kLabelsType},
                  {"coef_", "Tensor"},
                  {"intercept_", "Float64Array"},
                  {"n_iter_", "Int32Array"}},
      .methods = {{"predict", {samples, {}, kLabelsType}, predict},
                  {"predict_proba", {samples, {}, "Tensor"}, predict_proba},
                  {"decision_function", {samples, {}, "Tensor | Float64Array"}, decision_function},
                  {"score", {labelled_inputs(), {sample_weight_option()}, "number"}, score}},
      .fit = fit,
      .max_rows = max_rows};
}

Function class_targets_declaration() {
  return {{.name = "_class_targets"}, {{.name = "y", .types = takes::labels}}, "", class_targets};
}

Function join_classes_declaration() {
  return {
      {.name = "_join_classes",
       .parameters = {{.name = "into", .choices = {"scores", "probabilities", "labels"}}}},
      {{.name = "by_class", .types = takes::matrix}, {.name = "classes", .types = takes::labels}},
      "",
      join_classes};
}

}  // namespace cp::inline classify
