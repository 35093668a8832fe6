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
  const Value& wanted = arguments.read<Reduction>().n_components;
  PcaOptions options{.n_oversamples = settings.n_oversamples};
  if (!solver.is("auto")) options.solver = PcaOptions::Solver::exact;
  if (solver.is("randomized")) options.solver = PcaOptions::Solver::randomised;
  if (settings.iterated_power) {
    options.iterated_power = *settings.iterated_power;
  }
  if (wanted.is_none() || wanted.number() >= 1) {
    options.n_components = read_axis_count(arguments, X.rows, X.cols, "pca.error.components");
  } else if (solver.is("randomized")) {
    throw Error(Error::kInvalidParameter, {"pca.error.share", {{"value", wanted}}});
  } else {
    options.variance_share = wanted.number();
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
       random_state_parameter()});
  Parameter& n_components = estimator.spec.parameters.front();
  n_components.types |= takes::real;
  n_components.range = above(0);
  estimator.outputs.push_back({"n_samples_", "number"});
  estimator.fit = fit;
  return estimator;
}

}  // namespace cp::inline reduce
