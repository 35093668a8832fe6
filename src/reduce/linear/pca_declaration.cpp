// PCA and IncrementalPCA, which have the same attributes and methods.
#include <algorithm>
#include <cmath>
#include <limits>

#include "core/arguments.hpp"
#include "linalg/products.hpp"
#include "linalg/singular.hpp"
#include "linalg/vectors.hpp"
#include "reduce/linear/declarations.hpp"
#include "reduce/linear/incremental_pca.hpp"
#include "reduce/linear/stories.hpp"
#include "spatial/pace.hpp"

namespace cp {
namespace {

void store_axes(const PcaResult& result, double rows, Model& model) {
  const int k = result.components.rows;
  Point variances(k);
  Point shares(k);
  Point singular_values(k);
  for (int a = 0; a < k; ++a) {
    variances[a] = result.variances[a];
    shares[a] = result.share(a);
    singular_values[a] = std::sqrt(variances[a] * (rows - 1));
  }
  model.attributes.merge({{"components_", result.components},
                          {"explained_variance_", variances},
                          {"explained_variance_ratio_", shares},
                          {"singular_values_", singular_values},
                          {"mean_", result.mean},
                          {"n_components_", k},
                          {"noise_variance_", result.noise_variance}});
}

// The components, each times its deviation to some power if the model whitens.
Matrix scaled_axes(const Record& arguments, const Model& model, double power) {
  Matrix axes = model.attributes["components_"].matrix();
  if (!arguments["whiten"].flag()) return axes;
  const Point& variances = model.attributes["explained_variance_"].reals();
  // An axis without variance holds only rounding errors, which must not be magnified.
  const double least = std::pow(100 * std::numeric_limits<double>::epsilon(), 2) * variances[0];
  for (int a = 0; a < axes.rows; ++a) {
    const double factor = variances[a] > least ? std::pow(variances[a], power / 2) : 1;
    for (int j = 0; j < axes.cols; ++j) axes(a, j) *= factor;
  }
  return axes;
}

Value transform(const Record& arguments, Model& model) {
  return projected(arguments["X"].matrix(), model.attributes["mean_"].reals(),
                   scaled_axes(arguments, model, -1));
}

Value inverse_transform(const Record& arguments, Model& model) {
  const Matrix axes = scaled_axes(arguments, model, 1);
  const Matrix& Z = reduced_input(arguments, axes.rows);
  require_cells(Z.rows, axes.cols);
  Matrix X = multiplied(Z, axes);
  const Point& mean = model.attributes["mean_"].reals();
  for (int i = 0; i < X.rows; ++i) add_scaled(X.row(i), 1, mean.data(), X.cols);
  return X;
}

Value reconstruction_error(const Record& arguments, Model& model) {
  std::vector<double> errors;
  reconstruction_errors(arguments["X"].matrix(), model.attributes["mean_"].reals(),
                        model.attributes["components_"].matrix(), errors)
      .finish();
  return errors;
}

// `n_components` as a count, for a matrix of this shape.
int read_count(const Record& arguments, int rows, int columns, const char* too_many) {
  const Value& given = arguments["n_components"];
  const int limit = std::min(rows, columns);
  if (given.is_none()) return limit;
  const Record values{{"value", given}, {"rows", rows}, {"columns", columns}, {"limit", limit}};
  if (given.number() != std::floor(given.number())) {
    throw Error(Error::kInvalidParameter, {"pca.error.fraction", values});
  }
  if (given.number() > limit) throw Error(Error::kInvalidParameter, {too_many, values});
  return given.integer();
}

PcaOptions read_options(const Record& arguments) {
  const Matrix& X = arguments["X"].matrix();
  const Value& solver = arguments["svd_solver"];
  const Value& wanted = arguments["n_components"];
  PcaOptions options{.n_oversamples = arguments["n_oversamples"].integer()};
  if (!solver.is("auto")) options.solver = PcaOptions::Solver::exact;
  if (solver.is("randomized")) options.solver = PcaOptions::Solver::randomised;
  if (arguments["iterated_power"].is_number()) {
    options.iterated_power = arguments["iterated_power"].integer();
  }
  if (wanted.is_none() || wanted.number() >= 1) {
    options.n_components = read_count(arguments, X.rows, X.cols, "pca.error.components");
  } else if (solver.is("randomized")) {
    throw Error(Error::kInvalidParameter, {"pca.error.share", {{"value", wanted}}});
  } else {
    options.variance_share = wanted.number();
  }
  return options;
}

Run plane_of(const Record& arguments, const Model& model, Matrix& plane) {
  Matrix axes = scaled_axes(arguments, model, -1);
  keep_rows(axes, 2);
  co_await project_rows(arguments["X"].matrix(), model.attributes["mean_"].reals(), axes, plane);
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const PcaOptions options = read_options(arguments);
  RandomState random = random_state(arguments);
  PcaResult result;
  co_await pca(X, options, random, result);
  store_axes(result, X.rows, model);
  model.attributes.set("n_samples_", X.rows);
  if (!model.watched) co_return;
  Matrix plane;
  co_await plane_of(arguments, model, plane);
  model.story = pca_story(X, result, std::move(plane));
}

void store_state(const IncrementalPca& state, Model& model) {
  store_axes(state.axes, state.moments.rows, model);
  model.attributes.merge(
      {{"var_", state.moments.variance}, {"n_samples_seen_", state.moments.rows}});
}

Run fit_in_batches(const Record& arguments, Model& model) {
  constexpr int kMostSteps = 24;
  const Matrix& X = arguments["X"].matrix();
  const Value& given = arguments["batch_size"];
  const int batch_size = given.is_none() ? 5 * X.cols : given.integer();
  const int size = std::min(batch_size, X.rows);
  // A last batch with fewer rows than components joins the one before it.
  const int least = std::max(arguments["n_components"].integer(), 1);
  const int batches = std::max((X.rows - least) / size + 1, 1);
  const int k = read_count(arguments, batches == 1 ? X.rows : size, X.cols,
                           "incremental-pca.error.components");

  IncrementalPca state;
  auto story = std::make_unique<ListedStory>();
  Pace pace;
  for (int b = 0; b < batches; ++b) {
    const int first = b * size;
    const int end = b + 1 == batches ? X.rows : first + size;
    const Matrix batch(end - first, X.cols, {X.row(first), X.row(end)});
    co_await add_batch(batch, k, state);
    if (model.watched && (b % (batches / kMostSteps + 1) == 0 || end == X.rows)) {
      tell_batch(b, first, end, state.axes, *story);
    }
    if (pace.due(1e4 + 1. * batch.rows * X.cols * X.cols)) co_yield Checkpoint{1. * end / X.rows};
  }
  store_state(state, model);
  model.attributes.set("batch_size_", batch_size);
  if (!model.watched) co_return;
  Matrix plane;
  co_await plane_of(arguments, model, plane);
  tell_projection(state.axes, std::move(plane), 4, *story);
  model.story = std::move(story);
}

Value partial_fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const Record& fitted = model.attributes;
  IncrementalPca state;
  int k = fitted["n_components_"].integer();
  if (k == 0) {
    k = read_count(arguments, X.rows, X.cols, "incremental-pca.error.components");
  } else {
    const Value& given = arguments["n_components"];
    if (!given.is_none() && given.integer() != k) {
      throw Error(Error::kInvalidParameter,
                  {"incremental-pca.error.changed", {{"value", given}, {"fitted", k}}});
    }
    state.moments = {fitted["n_samples_seen_"].number(), fitted["mean_"].reals(),
                     fitted["var_"].reals()};
    state.axes.components = fitted["components_"].matrix();
    state.axes.variances = fitted["explained_variance_"].reals();
  }
  add_batch(X, k, state).finish();
  store_state(state, model);
  return {};
}

Record suggest_batches(const Record& arguments, const Record& chosen) {
  const Matrix& X = arguments["X"].matrix();
  const int k = std::min({2, X.rows, X.cols});
  const int size = std::max({(X.rows + 7) / 8, chosen["n_components"].integer(), k});
  return {{"n_components", k}, {"batch_size", size}};
}

Estimator principal_axes(const char* id, const char* name, Parameters parameters) {
  parameters.push_back(flag_parameter("whiten", false));
  parameters.back().control.place = Control::Place::more;
  parameters.push_back(flag_parameter("copy", true));
  Estimator estimator = linear_reducer(id, name, 4, std::move(parameters));
  estimator.outputs = {{"components_", "Tensor"},
                       {"explained_variance_", "Float64Array"},
                       {"explained_variance_ratio_", "Float64Array"},
                       {"singular_values_", "Float64Array"},
                       {"mean_", "Float64Array"},
                       {"n_components_", "number"},
                       {"noise_variance_", "number"}};
  estimator.methods = {
      matrix_method("transform", transform),
      matrix_method("inverse_transform", inverse_transform, "Z"),
      {"reconstruction_error", {{samples_input()}, {}, "Float64Array"}, reconstruction_error}};
  return estimator;
}

}  // namespace

Estimator pca_declaration() {
  Estimator estimator = principal_axes(
      "pca", "PCA",
      {{.name = "svd_solver",
        .initial = "auto",
        .choices = {"auto", "full", "covariance_eigh", "arpack", "randomized"}},
       {.name = "iterated_power",
        .types = takes::integer,
        .initial = "auto",
        .range = at_least(0),
        .choices = {"auto"}},
       {.name = "n_oversamples", .types = takes::integer, .initial = 10, .range = at_least(1)},
       random_state_parameter()});
  Parameter& n_components = estimator.spec.parameters.front();
  n_components.types |= takes::real;
  n_components.range = above(0);
  estimator.outputs.push_back({"n_samples_", "number"});
  estimator.fit = fit;
  return estimator;
}

Estimator incremental_pca_declaration() {
  Estimator estimator = principal_axes(
      "incremental-pca", "IncrementalPCA",
      {{.name = "batch_size",
        .types = takes::integer | takes::none,
        .range = at_least(1),
        .control = {.place = Control::Place::main, .low = 2, .high = 1e4, .logarithmic = true}}});
  estimator.outputs.push_back({"var_", "Float64Array"});
  estimator.outputs.push_back({"n_samples_seen_", "number"});
  estimator.outputs.push_back({"batch_size_", "number"});
  estimator.methods.push_back({"partial_fit", {{samples_input()}, {}, "this"}, partial_fit, true});
  estimator.fit = fit_in_batches;
  estimator.suggest = suggest_batches;
  return estimator;
}

}  // namespace cp
