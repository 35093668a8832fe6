#include "cluster/mixture/attributes.hpp"
#include "cluster/mixture/mixture_declaration.hpp"

namespace cp::inline cluster {
namespace {

using Place = Control::Place;

struct Settings {
  std::optional<double> weight_concentration_prior;
  std::string weight_concentration_prior_type;
  std::optional<double> mean_precision_prior;
  Value mean_prior;
  std::optional<double> degrees_of_freedom_prior;
  Value covariance_prior;
};

/// The covariance is left empty if none is given.
MixturePrior given_prior(const Arguments& arguments, const MixtureOptions& options) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  MixturePrior prior{
      .process = settings.weight_concentration_prior_type == "dirichlet_process",
      .concentration = settings.weight_concentration_prior.value_or(1.0 / options.components),
      .mean = column_means(X),
      .mean_precision = settings.mean_precision_prior.value_or(1),
      .degrees_of_freedom = settings.degrees_of_freedom_prior.value_or(X.cols)};
  if (prior.degrees_of_freedom <= X.cols - 1) {
    throw Error(Error::kInvalidParameter,
                {"bayesian-gaussian-mixture.error.freedom",
                 {{"value", prior.degrees_of_freedom}, {"limit", X.cols - 1}}});
  }
  if (!settings.mean_prior.is_none()) {
    require_shape("mean_prior", settings.mean_prior, {X.cols});
    prior.mean = settings.mean_prior.reals();
  }
  if (!settings.covariance_prior.is_none()) {
    prior.covariance =
        given_covariance("covariance_prior", settings.covariance_prior, options.type, X.cols);
  }
  return prior;
}

Record posterior_attributes(const Mixture& mixture, const MixturePrior& prior,
                            CovarianceType type) {
  const auto [alpha, beta] = concentrations(mixture, prior);
  const std::vector<double> degrees = degrees_of_freedom(mixture, prior, type);
  std::vector<double> precisions(mixture.size());
  for (int c = 0; c < count(mixture); ++c) precisions[c] = prior.mean_precision + mixture[c].size;
  return {
      {"weight_concentration_prior_", prior.concentration},
      {"weight_concentration_",
       prior.process ? Value(Record{{"alpha", alpha}, {"beta", beta}}) : Value(alpha)},
      {"mean_precision_prior_", prior.mean_precision},
      {"mean_precision_", precisions},
      {"mean_prior_", prior.mean},
      {"degrees_of_freedom_prior_", prior.degrees_of_freedom},
      {"degrees_of_freedom_", type == CovarianceType::tied ? Value(degrees[0]) : Value(degrees)},
      {"covariance_prior_", single_covariance(prior.covariance, type)}};
}

Run fit(const Arguments& arguments, Model& model) {
  MixtureOptions options = mixture_options(arguments);
  MixturePrior prior = given_prior(arguments, options);
  if (prior.covariance.empty()) {
    co_await sample_covariance(arguments.X(), options.type, prior.covariance);
  }
  options.prior = prior;
  Mixture mixture;
  co_await fit_mixture_model(arguments, options, model, mixture);
  model.attributes.merge(posterior_attributes(mixture, prior, options.type));
}

// More components than the data needs, so that some can be seen to fade.
Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  return suggest_mixture(arguments, 8);
}

}  // namespace

Estimator declare_bayesian_mixture() {
  const Range positive = between(1e-100, 1e100);

  const Parameters priors{
      parameter("weight_concentration_prior", &Settings::weight_concentration_prior,
                {.range = positive,
                 .control = {.place = Place::main, .low = 1e-3, .high = 1e4, .logarithmic = true},
                 .playground = 0.01}),
      parameter("weight_concentration_prior_type", &Settings::weight_concentration_prior_type,
                {.initial = "dirichlet_process",
                 .choices = {"dirichlet_process", "dirichlet_distribution"},
                 .control = {.place = Place::more}}),
      parameter("mean_precision_prior", &Settings::mean_precision_prior, {.range = positive}),
      parameter("mean_prior", &Settings::mean_prior, {.types = takes::vector | takes::none}),
      parameter("degrees_of_freedom_prior", &Settings::degrees_of_freedom_prior,
                {.range = positive}),
      parameter("covariance_prior", &Settings::covariance_prior,
                {.types = takes::real | takes::none | takes::vector | takes::matrix})};
  const std::vector<Output> posteriors{
      {"weight_concentration_prior_", "number"},
      {"weight_concentration_", "Float64Array | { alpha: Float64Array; beta: Float64Array }"},
      {"mean_precision_prior_", "number"},
      {"mean_precision_", "Float64Array"},
      {"mean_prior_", "Float64Array"},
      {"degrees_of_freedom_prior_", "number"},
      {"degrees_of_freedom_", "Float64Array | number"},
      {"covariance_prior_", "Tensor | Float64Array | number"}};

  Estimator estimator = mixture_estimator(1);
  estimator.spec.id = "bayesian-gaussian-mixture";
  estimator.spec.name = "BayesianGaussianMixture";
  estimator.spec.idea = "mixture";
  estimator.spec.best_data = "blobs";
  estimator.sklearn.module = "mixture";
  for (const Parameter& parameter : priors) estimator.spec.parameters.push_back(parameter);
  for (const Output& output : posteriors) estimator.outputs.push_back(output);
  estimator.fit = fit;
  estimator.suggest = suggest;
  return estimator;
}

}  // namespace cp::inline cluster
