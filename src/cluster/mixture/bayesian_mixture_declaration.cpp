#include "cluster/mixture/attributes.hpp"
#include "cluster/mixture/mixture_declaration.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline cluster {
namespace {

using Place = Control::Place;

double number_or(const Value& value, double otherwise) {
  return value.is_none() ? otherwise : value.number();
}

/// The covariance is left empty if none is given.
MixturePrior given_prior(const Record& arguments) {
  const Matrix& X = arguments["X"].matrix();
  MixturePrior prior{
      .process = arguments["weight_concentration_prior_type"].is("dirichlet_process"),
      .concentration = number_or(arguments["weight_concentration_prior"],
                                 1 / arguments["n_components"].number()),
      .mean = column_means(X),
      .mean_precision = number_or(arguments["mean_precision_prior"], 1),
      .degrees_of_freedom = number_or(arguments["degrees_of_freedom_prior"], X.cols)};
  if (prior.degrees_of_freedom <= X.cols - 1) {
    throw Error(Error::kInvalidParameter,
                {"bayesian-gaussian-mixture.error.freedom",
                 {{"value", prior.degrees_of_freedom}, {"limit", X.cols - 1}}});
  }
  if (!arguments["mean_prior"].is_none()) {
    require_shape(arguments, "mean_prior", {X.cols});
    prior.mean = arguments["mean_prior"].reals();
  }
  if (!arguments["covariance_prior"].is_none()) {
    prior.covariance = given_covariance(arguments, "covariance_prior", X.cols);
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

Run fit(const Record& arguments, Model& model) {
  MixtureOptions options = mixture_options(arguments);
  MixturePrior prior = given_prior(arguments);
  if (prior.covariance.empty()) {
    co_await sample_covariance(arguments["X"].matrix(), options.type, prior.covariance);
  }
  options.prior = prior;
  Mixture mixture;
  co_await fit_mixture_model(arguments, options, model, mixture);
  model.attributes.merge(posterior_attributes(mixture, prior, options.type));
}

// More components than the data needs, so that some can be seen to fade.
Record suggest(const Record& arguments, const Record& /*chosen*/) {
  return suggest_mixture(arguments, 8);
}

}  // namespace

Estimator declare_bayesian_mixture() {
  const Range positive = between(1e-100, 1e100);
  const unsigned optional_real = takes::real | takes::none;
  const Parameters priors{
      {.name = "weight_concentration_prior",
       .types = optional_real,
       .range = positive,
       .control = {.place = Place::main, .low = 1e-3, .high = 1e4, .logarithmic = true},
       .playground = 0.01},
      {.name = "weight_concentration_prior_type",
       .initial = "dirichlet_process",
       .choices = {"dirichlet_process", "dirichlet_distribution"},
       .control = {.place = Place::more}},
      {.name = "mean_precision_prior", .types = optional_real, .range = positive},
      {.name = "mean_prior", .types = takes::vector | takes::none},
      {.name = "degrees_of_freedom_prior", .types = optional_real, .range = positive},
      {.name = "covariance_prior", .types = optional_real | takes::vector | takes::matrix}};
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
  for (const Parameter& parameter : priors) estimator.spec.parameters.push_back(parameter);
  for (const Output& output : posteriors) estimator.outputs.push_back(output);
  estimator.fit = fit;
  estimator.suggest = suggest;
  return estimator;
}

}  // namespace cp::inline cluster
