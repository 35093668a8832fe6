#include <algorithm>

#include "classify/labels.hpp"
#include "classify/logistic.hpp"
#include "declaration/labels.hpp"
#include "declaration/result_size.hpp"
#include "declaration/run_hints.hpp"
#include "linalg/dense.hpp"

namespace cp::inline classify {
namespace {

constexpr Attribute<Matrix> kCoefficients{"coef_"};
constexpr Attribute<std::vector<double>> kIntercepts{"intercept_"};

struct Settings {
  double C = 0;
  std::string penalty;
  bool fit_intercept = false;
  std::string class_weight;
  int max_iter = 0;
  std::string solver;
};

/// The arguments of `_join_classes`.
struct Joining {
  Value by_class;
  Value classes;
  std::string into;
};

EncodedLabels read_classes(const Value& labels) {
  EncodedLabels encoded = encode_labels(labels);
  if (encoded.class_count >= 2) return encoded;
  throw Error(Error::kInvalidData, {"classify.error.one_class"});
}

std::vector<double> row_weights(const Arguments& arguments, const EncodedLabels& y) {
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
  if (arguments.read<Settings>().class_weight.empty()) return weights;
  for (int i = 0; i < count(weights); ++i) weights[i] *= total / y.class_count / totals[y.codes[i]];
  return weights;
}

Run fit(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  const EncodedLabels y = read_classes(read_y(arguments));
  // The solver holds several tables of this size at once.
  if (64.0 * y.class_count * (X.rows + X.cols) > kMemoryBudget / 2) {
    throw Error(Error::kTooLarge,
                {"classify.error.classes", {{"classes", y.class_count}, {"rows", X.rows}}});
  }
  const bool liblinear = settings.solver == "liblinear";
  if (liblinear && y.class_count > 2) {
    throw Error(Error::kInvalidParameter,
                {"classify.error.liblinear", {{"classes", y.class_count}}});
  }
  const LogisticOptions options{settings.penalty.empty() ? kInfinity : settings.C,
                                settings.fit_intercept, liblinear, settings.max_iter,
                                row_weights(arguments, y)};
  LogisticResult result;
  co_await fit_logistic(X, y.codes, y.class_count, options, result);
  if (!result.converged) {
    model.warnings.push_back({"classify.warning.unsettled", {{"rounds", result.iterations}}});
  }
  if (result.far_row) {
    model.warnings.push_back({"classify.warning.far_row", {{"row", *result.far_row}}});
  }
  model.attributes = {kClasses(y.classes),
                      kCoefficients(std::move(result.classifier.coefficients)),
                      kIntercepts(std::move(result.classifier.intercepts)),
                      {"n_iter_", std::vector<int>{result.iterations}}};
}

Matrix scores_of(const Arguments& arguments, const Model& model) {
  const Matrix& X = arguments.X();
  require_cells(X.rows, model[kCoefficients].rows);
  return LinearClassifier{model[kCoefficients], model[kIntercepts]}.scores(X);
}

Value decision_function(const Arguments& arguments, Model& model) {
  Matrix scores = scores_of(arguments, model);
  return scores.cols == 1 ? Value(std::move(scores.data)) : Value(std::move(scores));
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

int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / 2 / (24.0 * columns + 48));
}

Parameters parameters() {
  return {
      parameter("C", &Settings::C, {.initial = 1, .range = between(1e-100, kInfinity)}),
      parameter("penalty", &Settings::penalty,
                {.types = takes::none, .initial = "l2", .choices = {"l2"}}),
      {.name = "l1_ratio", .types = takes::real, .initial = 0, .range = between(0, 0)},
      parameter("fit_intercept", &Settings::fit_intercept, {.initial = true}),
      parameter("class_weight", &Settings::class_weight,
                {.types = takes::none, .choices = {"balanced"}}),
      parameter("max_iter", &Settings::max_iter, {.initial = 100, .range = at_least(0)}),
      parameter("solver", &Settings::solver,
                {.initial = "lbfgs",
                 .choices = {"lbfgs", "newton-cg", "newton-cholesky", "sag", "saga", "liblinear"}}),
      // The optimum is unique and is always reached, which honours any value of these.
      {.name = "tol", .types = takes::real, .initial = 1e-4, .range = at_least(0)},
      jobs_parameter(),
      verbose_parameter(),
      random_state_parameter()};
}

Value class_targets(const Arguments& arguments) {
  const EncodedLabels y = read_classes(arguments.read<Targets>().y);
  require_cells(y.class_count, count(y.codes));
  Value::List targets;
  for (int k = y.class_count == 2 ? 1 : 0; k < y.class_count; ++k) {
    targets.emplace_back(against_rest(y.codes, k));
  }
  return Record{{"classes", y.classes}, {"targets", std::move(targets)}};
}

Value join_classes(const Arguments& arguments) {
  const auto given = arguments.read<Joining>();
  Matrix scores = transposed(given.by_class.matrix());
  if (given.into == "scores") return scores;
  if (given.into == "probabilities") return normalised_rows(std::move(scores));
  const Value classes = checked_labels("classes", given.classes, std::max(scores.cols, 2));
  return EncodedLabels{.classes = classes}.decode(best_classes(scores));
}

}  // namespace

Estimator declare_logistic_regression() {
  Parameter weights = sample_weight_option();
  weights.range = at_least(0);
  const Parameters samples{samples_input()};
  return {
      .spec = {.name = "LogisticRegression", .parameters = parameters()},
      .fit_signature = {labelled_inputs(), {weights}},
      .outputs = {{"classes_", kLabelsType}, kCoefficients, kIntercepts, {"n_iter_", "Int32Array"}},
      .methods = {{"predict", {samples, {}, kLabelsType}, predict},
                  {"predict_proba", {samples, {}, "Tensor"}, predict_proba},
                  {"decision_function", {samples, {}, "Tensor | Float64Array"}, decision_function},
                  {"score", {labelled_inputs(), {sample_weight_option()}, "number"}, score}},
      .fit = fit,
      .max_rows = max_rows};
}

Function declare_class_targets() {
  return {{.name = "_class_targets"},
          {parameter("y", &Targets::y, {.types = takes::labels})},
          "",
          class_targets};
}

Function declare_join_classes() {
  return {{.name = "_join_classes",
           .parameters = {parameter("into", &Joining::into,
                                    {.choices = {"scores", "probabilities", "labels"}})}},
          {parameter("by_class", &Joining::by_class, {.types = takes::matrix}),
           parameter("classes", &Joining::classes, {.types = takes::labels})},
          "",
          join_classes};
}

}  // namespace cp::inline classify
