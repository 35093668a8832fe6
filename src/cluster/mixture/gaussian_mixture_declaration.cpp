#include <cmath>
#include <numeric>

#include "cluster/mixture/attributes.hpp"
#include "cluster/mixture/mixture_declaration.hpp"

namespace cp::inline cluster {
namespace {

struct Start {
  Value weights_init;
  Value means_init;
  Value precisions_init;
};

std::vector<double> given_weights(const Value& given, int components) {
  require_shape("weights_init", given, {components});
  const std::vector<double>& weights = given.reals();
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (std::abs(total - 1) <= 1e-8) return weights;
  throw Error(Error::kInvalidParameter, {"gaussian-mixture.error.weights", {{"total", total}}});
}

Run fit(const Arguments& arguments, Model& model) {
  const auto start = arguments.read<Start>();
  const int columns = arguments.X().cols;
  MixtureOptions options = mixture_options(arguments);
  if (!start.weights_init.is_none()) {
    options.weights = given_weights(start.weights_init, options.components);
  }
  if (!start.means_init.is_none()) {
    require_shape("means_init", start.means_init, {options.components, columns});
    options.means = start.means_init.matrix();
  }
  if (!start.precisions_init.is_none()) {
    options.covariances =
        given_covariances(start.precisions_init, options.type, options.components, columns);
  }
  Mixture mixture;
  co_await fit_mixture_model(arguments, std::move(options), model, mixture);
}

Criteria criteria(const Arguments& arguments, const Model& model) {
  const CovarianceType type = covariance_type(arguments);
  return criteria_of(log_likelihood(arguments, model), arguments.X().rows,
                     fitted_mixture(model, type), type);
}

Value bic(const Arguments& arguments, Model& model) {
  return criteria(arguments, model).bic;
}

Value aic(const Arguments& arguments, Model& model) {
  return criteria(arguments, model).aic;
}

// k-means cuts across long clusters in the same way at every start, and EM stays there. Starts on
// single points differ, so of many one is right; with few rows or many columns, one may collapse.
Record suggest(const Arguments& arguments, const Record& chosen) {
  constexpr int kUsualComponents = 3;
  Record suggested = suggest_mixture(arguments, kUsualComponents);
  const auto options = arguments.read<MixtureOptions>();
  const int components = chosen.has("n_components") ? options.components : kUsualComponents;
  const Matrix& X = arguments.X();
  if (options.n_init >= 5 && X.cols == 2 && X.rows >= 30.0 * components)
    suggested.set("init_params", "k-means++");
  return suggested;
}

}  // namespace

Estimator declare_gaussian_mixture() {
  Estimator estimator = mixture_estimator(10);
  estimator.spec.id = "gaussian-mixture";
  estimator.spec.name = "GaussianMixture";
  estimator.spec.idea = "mixture";
  estimator.spec.best_data = "stretched";
  estimator.spec.contrast = 3;
  estimator.spec.photo_size = "n_components";
  estimator.spec.photo_parameters = {{"n_init", 1}};
  estimator.sklearn.module = "mixture";
  Parameters& parameters = estimator.spec.parameters;
  parameters.push_back(parameter("weights_init", &Start::weights_init,
                                 {.types = takes::vector | takes::none, .range = between(0, 1)}));
  parameters.push_back(
      parameter("means_init", &Start::means_init, {.types = takes::matrix | takes::none}));
  parameters.push_back(
      parameter("precisions_init", &Start::precisions_init,
                {.types = takes::vector | takes::matrix | takes::tensor | takes::none}));
  estimator.methods.push_back({"bic", {{samples_input()}, {}, "number"}, bic});
  estimator.methods.push_back({"aic", {{samples_input()}, {}, "number"}, aic});
  estimator.fit = fit;
  estimator.suggest = suggest;
  return estimator;
}

}  // namespace cp::inline cluster
