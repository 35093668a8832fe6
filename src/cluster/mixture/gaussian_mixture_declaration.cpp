#include <cmath>
#include <numeric>

#include "cluster/mixture/attributes.hpp"
#include "cluster/mixture/mixture_declaration.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline cluster {
namespace {

std::vector<double> given_weights(const Record& arguments, int components) {
  require_shape(arguments, "weights_init", {components});
  const std::vector<double>& weights = arguments["weights_init"].reals();
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (std::abs(total - 1) <= 1e-8) return weights;
  throw Error(Error::kInvalidParameter, {"gaussian-mixture.error.weights", {{"total", total}}});
}

Run fit(const Record& arguments, Model& model) {
  const int columns = arguments["X"].matrix().cols;
  MixtureOptions options = mixture_options(arguments);
  if (!arguments["weights_init"].is_none()) {
    options.weights = given_weights(arguments, options.components);
  }
  if (!arguments["means_init"].is_none()) {
    require_shape(arguments, "means_init", {options.components, columns});
    options.means = arguments["means_init"].matrix();
  }
  if (!arguments["precisions_init"].is_none()) {
    options.covariances = given_covariances(arguments, columns);
  }
  Mixture mixture;
  co_await fit_mixture_model(arguments, std::move(options), model, mixture);
}

Criteria criteria(const Record& arguments, const Model& model) {
  const CovarianceType type = covariance_type(arguments);
  return criteria_of(log_likelihood(arguments, model), arguments["X"].matrix().rows,
                     fitted_mixture(model.attributes, type), type);
}

Value bic(const Record& arguments, Model& model) {
  return criteria(arguments, model).bic;
}

Value aic(const Record& arguments, Model& model) {
  return criteria(arguments, model).aic;
}

Record suggest(const Record& arguments, const Record& /*chosen*/) {
  return suggest_mixture(arguments, 3);
}

}  // namespace

Estimator declare_gaussian_mixture() {
  Estimator estimator = mixture_estimator(10);
  estimator.spec.id = "gaussian-mixture";
  estimator.spec.name = "GaussianMixture";
  Parameters& parameters = estimator.spec.parameters;
  parameters.push_back(
      {.name = "weights_init", .types = takes::vector | takes::none, .range = between(0, 1)});
  parameters.push_back({.name = "means_init", .types = takes::matrix | takes::none});
  parameters.push_back({.name = "precisions_init",
                        .types = takes::vector | takes::matrix | takes::tensor | takes::none});
  estimator.methods.push_back({"bic", {{samples_input()}, {}, "number"}, bic});
  estimator.methods.push_back({"aic", {{samples_input()}, {}, "number"}, aic});
  estimator.fit = fit;
  estimator.suggest = suggest;
  return estimator;
}

}  // namespace cp::inline cluster
