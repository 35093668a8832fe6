#include <algorithm>
#include <numeric>

#include "reduce/linear/declarations.hpp"
#include "reduce/linear/principal_axes.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline reduce {
namespace {

struct Settings {
  Value svd_solver;
  std::optional<int> iterated_power;
  int n_oversamples = 0;
};

PcaOptions read_options(const Arguments& arguments) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  const Value& solver = settings.svd_solver;
  const Value wanted = arguments.read<Reduction>().n_components;
  PcaOptions options{.n_oversamples = settings.n_oversamples};
  if (!solver.is("auto")) options.solver = PcaOptions::Solver::exact;
  if (solver.is("randomized")) options.solver = PcaOptions::Solver::randomised;
  if (settings.iterated_power) {
    options.iterated_power = *settings.iterated_power;
  }
  const bool is_count = wanted.is_none() || (wanted.is_number() && wanted.number() >= 1);
  if (is_count) {
    options.n_components = read_axis_count(arguments, X.rows, X.cols, "pca.error.components");
    // scikit-learn's solver of this name cannot find them all.
    if (const int all = std::min(X.rows, X.cols);
        solver.is("arpack") && options.n_components == all) {
      if (!wanted.is_none() || all == 1)
        throw Error(Error::kInvalidParameter, {"pca.error.arpack", {{"limit", all}}});
      --options.n_components;
    }
  } else if (solver.is("randomized") || solver.is("arpack")) {
    throw Error(Error::kInvalidParameter,
                {"pca.error.share", {{"value", wanted}, {"solver", solver}}});
  } else if (wanted.is_number()) {
    options.variance_share = wanted.number();
  } else if (X.rows < X.cols) {
    throw Error(Error::kInvalidParameter,
                {"pca.error.mle", {{"rows", X.rows}, {"columns", X.cols}}});
  } else {
    options.likeliest = true;
  }
  return options;
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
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

Value score_samples(const Arguments& arguments, Model& model) {
  return gaussian_of(arguments, model).log_densities(arguments.X());
}

Value score(const Arguments& arguments, Model& model) {
  const std::vector<double> logs = gaussian_of(arguments, model).log_densities(arguments.X());
  return std::accumulate(logs.begin(), logs.end(), 0.0) / count(logs);
}

}  // namespace

Estimator declare_pca() {
  Estimator estimator = principal_axes(
      "pca", "PCA",
      {parameter("svd_solver", &Settings::svd_solver,
                 {.initial = "auto",
                  .choices = {"auto", "full", "covariance_eigh", "arpack", "randomized"}}),
       parameter(
           "iterated_power", &Settings::iterated_power,
           {.types = takes::integer, .initial = "auto", .range = at_least(0), .choices = {"auto"}}),
       parameter("n_oversamples", &Settings::n_oversamples, {.initial = 10, .range = at_least(1)}),
       // The solvers reach the accuracy that any value of these asks for.
       {.name = "tol", .types = takes::real, .initial = 0, .range = at_least(0)},
       {.name = "power_iteration_normalizer",
        .initial = "auto",
        .choices = {"auto", "QR", "LU", "none"}},
       random_state_parameter()});
  Parameter& n_components = estimator.spec.parameters.front();
  n_components.types |= takes::real;
  n_components.range = above(0);
  n_components.library_choices = {"mle"};
  estimator.methods.push_back(
      {"score_samples", {{samples_input()}, {}, "Float64Array"}, score_samples});
  estimator.methods.push_back({"score", {{samples_input()}, {}, "number"}, score});
  estimator.outputs.push_back({"n_samples_", "number"});
  estimator.fit = fit;
  return estimator;
}

}  // namespace cp::inline reduce
