#include "cluster/mixture/mixture_declaration.hpp"

#include <algorithm>
#include <numeric>

#include "cluster/mixture/attributes.hpp"
#include "cluster/mixture/expectation.hpp"
#include "cluster/mixture/mixture_story.hpp"
#include "cluster/mixture/sampling.hpp"
#include "core/rounding.hpp"
#include "declaration/result_size.hpp"
#include "declaration/run_hints.hpp"

namespace cp::inline cluster {
namespace {

using Place = Control::Place;

constexpr Attribute<double> kLowerBound{"lower_bound_"};

struct Sampling {
  int n_samples = 0;
};

/// A round and the attributes hold about ten matrices for each component.
void require_room(const MixtureOptions& options, int columns) {
  const double bytes_each = 80.0 * columns * (covariance_rows(options.type, columns) + 1) + 1000;
  const int limit = static_cast<int>(kMemoryBudget / 2 / bytes_each);
  if (options.components <= limit) return;
  throw Error(Error::kTooLarge,
              {"gaussian-mixture.error.memory",
               {{"name", "n_components"}, {"value", options.components}, {"limit", limit}}});
}

Posterior posterior(const Arguments& arguments, const Model& model, bool with_shares = false) {
  const Matrix& X = arguments.X();
  const Mixture mixture = fitted_mixture(model, covariance_type(arguments));
  if (with_shares) require_cells(X.rows, count(mixture));
  Posterior result;
  find_posterior(X, mixture, with_shares, result).finish();
  return result;
}

Value predict(const Arguments& arguments, Model& model) {
  return posterior(arguments, model).labels;
}

Value predict_proba(const Arguments& arguments, Model& model) {
  return posterior(arguments, model, true).shares;
}

Value score_samples(const Arguments& arguments, Model& model) {
  return posterior(arguments, model).log_densities;
}

Value score(const Arguments& arguments, Model& model) {
  return log_likelihood(arguments, model) / arguments.X().rows;
}

Value sample(const Arguments& arguments, Model& model) {
  const auto sampling = arguments.read<Sampling>();
  const Mixture mixture = fitted_mixture(model, covariance_type(arguments));
  require_cells(sampling.n_samples, count(mixture[0].mean));
  RandomState random = random_state(arguments);
  MixtureSample drawn = sample_mixture(mixture, sampling.n_samples, random);
  return Record{{"X", std::move(drawn.X)}, {"y", std::move(drawn.components)}};
}

// The rows, the copies that k-means makes of them, and its bounds.
int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (32.0 * columns + 64));
}

Parameters shared_parameters(int starts) {
  return {
      parameter("n_components", &MixtureOptions::components,
                {.initial = 1,
                 .range = at_least(1),
                 .control = {.place = Place::main, .low = 1, .high = 12},
                 .counts = true}),
      parameter("covariance_type", &MixtureOptions::type,
                {.initial = "full",
                 .choices = {"full", "tied", "diag", "spherical"},
                 .control = {.place = Place::main}}),
      parameter("init_params", &MixtureOptions::start,
                {.initial = "kmeans",
                 .choices = {"kmeans", "k-means++", "random", "random_from_data"},
                 .control = {.place = Place::more}}),
      parameter("n_init", &MixtureOptions::n_init,
                {.initial = 1,
                 .range = at_least(1),
                 .control = {.place = Place::more, .low = 1, .high = 20},
                 .playground = starts}),
      parameter("max_iter", &MixtureOptions::max_iter,
                {.initial = 100,
                 .range = at_least(0),
                 .control = {.place = Place::more, .low = 1, .high = 1000, .logarithmic = true},
                 .playground = 500}),
      parameter("tol", &MixtureOptions::tol,
                {.initial = 1e-3,
                 .range = at_least(0),
                 .control = {.place = Place::more, .low = 1e-8, .high = 0.1, .logarithmic = true}}),
      parameter("reg_covar", &MixtureOptions::reg_covar,
                {.initial = 1e-6,
                 .range = between(0, 1e200),
                 .control = {.place = Place::more,
                             .low = 1e-9,
                             .high = 0.1,
                             .logarithmic = true,
                             .unit = Control::Unit::squared_span}}),
      // With this, the library hands a fit the attributes of the one before.
      {.name = "warm_start", .types = takes::flag, .initial = false},
      verbose_parameter(),
      {.name = "verbose_interval", .types = takes::integer, .initial = 10, .range = at_least(1)},
      random_state_parameter()};
}

}  // namespace

Estimator mixture_estimator(int starts) {
  const Parameters samples{samples_input()};
  const Parameter n_samples =
      parameter("n_samples", &Sampling::n_samples, {.initial = 1, .range = at_least(1)});
  return {.spec = {.parameters = shared_parameters(starts), .code_lines = 5},
          .outputs = {{"weights_", "Float64Array"},
                      kMeans,
                      {"covariances_", "Tensor | Float64Array"},
                      {"precisions_", "Tensor | Float64Array"},
                      {"precisions_cholesky_", "Tensor | Float64Array"},
                      {"converged_", "boolean"},
                      {"n_iter_", "number"},
                      kLowerBound,
                      {"lower_bounds_", "Float64Array"}},
          .methods = {{"predict", {samples, {}, "Int32Array"}, predict},
                      {"predict_proba", {samples, {}, "Tensor"}, predict_proba},
                      {"score_samples", {samples, {}, "Float64Array"}, score_samples},
                      {"score", {samples, {}, "number"}, score},
                      {"sample", {{n_samples}, {}, "{ X: Tensor; y: Int32Array }"}, sample}},
          .max_rows = max_rows};
}

CovarianceType covariance_type(const Arguments& arguments) {
  return arguments.read<MixtureOptions>().type;
}

MixtureOptions mixture_options(const Arguments& arguments) {
  const Matrix& X = arguments.X();
  auto options = arguments.read<MixtureOptions>();
  require_at_most_rows("n_components", options.components, X.rows);
  require_room(options, X.cols);
  return options;
}

Run fit_mixture_model(const Arguments& arguments, MixtureOptions options, Model& model,
                      Mixture& mixture) {
  options.keep_trace = model.watched;
  if (model.has(kMeans)) {
    if (!holds_mixture(model, options.type, options.components, arguments.X().cols))
      throw Error(Error::kInvalidParameter, {"gaussian-mixture.error.warm_start"});
    options.resumed = fitted_mixture(model, options.type);
    options.resumed_bound = model[kLowerBound];
  }
  RandomState random = random_state(arguments);
  MixtureResult result;
  co_await fit_mixture(arguments.X(), options, random, result);
  mixture = result.mixture;
  model.attributes = mixture_attributes(mixture, options.type);
  model.attributes.merge({{"converged_", result.converged},
                          {"n_iter_", count(result.bounds)},
                          kLowerBound(result.bounds.empty() ? -kInfinity : result.bounds.back()),
                          {"lower_bounds_", result.bounds}});
  if (!result.converged && options.max_iter > 0) {
    model.warnings.push_back(
        {"gaussian-mixture.warning.unsettled", {{"rounds", options.max_iter}}});
  }
  if (model.watched) {
    model.story = mixture_story(arguments.shared_X(), options, std::move(result));
  }
}

Record suggest_mixture(const Arguments& arguments, int components) {
  const Matrix& X = arguments.X();
  Record suggested{{"n_components", std::clamp(X.rows, 1, components)}};
  // The default would swamp the variances of data on a small scale.
  const double span = bounds_of(X).longest_side();
  if (span > 0 && span < 0.5) suggested.set("reg_covar", round_to_digits(1e-6 * span * span, 1));
  return suggested;
}

double log_likelihood(const Arguments& arguments, const Model& model) {
  const std::vector<double> densities = posterior(arguments, model).log_densities;
  return std::accumulate(densities.begin(), densities.end(), 0.0);
}

}  // namespace cp::inline cluster
