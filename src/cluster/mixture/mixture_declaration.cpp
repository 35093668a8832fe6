#include "cluster/mixture/mixture_declaration.hpp"

#include <algorithm>
#include <numeric>

#include "cluster/mixture/attributes.hpp"
#include "cluster/mixture/expectation.hpp"
#include "cluster/mixture/mixture_story.hpp"
#include "cluster/mixture/sampling.hpp"
#include "core/rounding.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline cluster {
namespace {

using Place = Control::Place;

/// Refuses an array of results that would not fit in memory.
void require_room(const char* name, double value, double bytes_each) {
  const int limit = static_cast<int>(kMemoryBudget / 2 / bytes_each);
  if (value <= limit) return;
  throw Error(Error::kTooLarge, {"gaussian-mixture.error.memory",
                                 {{"name", name}, {"value", value}, {"limit", limit}}});
}

Posterior posterior(const Record& arguments, const Model& model, bool with_shares = false) {
  const Matrix& X = arguments["X"].matrix();
  const Mixture mixture = fitted_mixture(model.attributes, covariance_type(arguments));
  if (with_shares) require_room("len(X)", X.rows, 8.0 * count(mixture));
  Posterior result;
  find_posterior(X, mixture, with_shares, result).finish();
  return result;
}

Value predict(const Record& arguments, Model& model) {
  return posterior(arguments, model).labels;
}

Value predict_proba(const Record& arguments, Model& model) {
  return posterior(arguments, model, true).shares;
}

Value score_samples(const Record& arguments, Model& model) {
  return posterior(arguments, model).log_densities;
}

Value score(const Record& arguments, Model& model) {
  return log_likelihood(arguments, model) / arguments["X"].matrix().rows;
}

Value sample(const Record& arguments, Model& model) {
  const Mixture mixture = fitted_mixture(model.attributes, covariance_type(arguments));
  require_room("n_samples", arguments["n_samples"].number(), 8.0 * count(mixture[0].mean) + 8);
  RandomState random = random_state(arguments);
  MixtureSample drawn = sample_mixture(mixture, arguments["n_samples"].integer(), random);
  return Record{{"X", std::move(drawn.X)}, {"y", std::move(drawn.components)}};
}

// The rows, the copies that k-means makes of them, and its bounds.
int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (32.0 * columns + 64));
}

Parameters shared_parameters(int starts) {
  return {{.name = "n_components",
           .types = takes::integer,
           .initial = 1,
           .range = at_least(1),
           .control = {.place = Place::main, .low = 1, .high = 12}},
          {.name = "covariance_type",
           .initial = "full",
           .choices = {"full", "tied", "diag", "spherical"},
           .control = {.place = Place::main}},
          {.name = "init_params",
           .initial = "kmeans",
           .choices = {"kmeans", "k-means++", "random", "random_from_data"},
           .control = {.place = Place::more}},
          {.name = "n_init",
           .types = takes::integer,
           .initial = 1,
           .range = at_least(1),
           .control = {.place = Place::more, .low = 1, .high = 20},
           .playground = starts},
          {.name = "max_iter",
           .types = takes::integer,
           .initial = 100,
           .range = at_least(0),
           .control = {.place = Place::more, .low = 1, .high = 1000, .logarithmic = true},
           .playground = 500},
          {.name = "tol",
           .types = takes::real,
           .initial = 1e-3,
           .range = at_least(0),
           .control = {.place = Place::more, .low = 1e-8, .high = 0.1, .logarithmic = true}},
          {.name = "reg_covar",
           .types = takes::real,
           .initial = 1e-6,
           .range = between(0, 1e200),
           .control = {.place = Place::more,
                       .low = 1e-9,
                       .high = 0.1,
                       .logarithmic = true,
                       .unit = Control::Unit::squared_span}},
          random_state_parameter()};
}

}  // namespace

Estimator mixture_estimator(int starts) {
  const Parameters samples{samples_input()};
  const Parameter n_samples{
      .name = "n_samples", .types = takes::integer, .initial = 1, .range = at_least(1)};
  return {.spec = {.parameters = shared_parameters(starts), .code_lines = 5},
          .outputs = {{"weights_", "Float64Array"},
                      {"means_", "Tensor"},
                      {"covariances_", "Tensor | Float64Array"},
                      {"precisions_", "Tensor | Float64Array"},
                      {"precisions_cholesky_", "Tensor | Float64Array"},
                      {"converged_", "boolean"},
                      {"n_iter_", "number"},
                      {"lower_bound_", "number"},
                      {"lower_bounds_", "Float64Array"}},
          .methods = {{"predict", {samples, {}, "Int32Array"}, predict},
                      {"predict_proba", {samples, {}, "Tensor"}, predict_proba},
                      {"score_samples", {samples, {}, "Float64Array"}, score_samples},
                      {"score", {samples, {}, "number"}, score},
                      {"sample", {{n_samples}, {}, "{ X: Tensor; y: Int32Array }"}, sample}},
          .max_rows = max_rows};
}

MixtureOptions mixture_options(const Record& arguments) {
  using Start = MixtureOptions::Start;
  const Matrix& X = arguments["X"].matrix();
  MixtureOptions options{.components = arguments["n_components"].integer(),
                         .type = covariance_type(arguments),
                         .tol = arguments["tol"].number(),
                         .reg_covar = arguments["reg_covar"].number(),
                         .max_iter = arguments["max_iter"].integer(),
                         .n_init = arguments["n_init"].integer()};
  require_at_most_rows(arguments, "n_components", X.rows);
  // A round and the attributes hold about ten matrices for each component.
  require_room("n_components", options.components,
               80.0 * X.cols * (covariance_rows(options.type, X.cols) + 1) + 1000);
  const Value& start = arguments["init_params"];
  if (start.is("k-means++")) options.start = Start::kmeans_plus_plus;
  if (start.is("random")) options.start = Start::random;
  if (start.is("random_from_data")) options.start = Start::random_from_data;
  return options;
}

Run fit_mixture_model(const Record& arguments, MixtureOptions options, Model& model,
                      Mixture& mixture) {
  options.keep_trace = model.watched;
  RandomState random = random_state(arguments);
  MixtureResult result;
  co_await fit_mixture(arguments["X"].matrix(), options, random, result);
  mixture = result.mixture;
  model.attributes = mixture_attributes(mixture, options.type);
  model.attributes.merge(
      {{"converged_", result.converged},
       {"n_iter_", count(result.bounds)},
       {"lower_bound_", result.bounds.empty() ? -kInfinity : result.bounds.back()},
       {"lower_bounds_", result.bounds}});
  if (!result.converged && options.max_iter > 0) {
    model.warnings.push_back(
        {"gaussian-mixture.warning.unsettled", {{"rounds", options.max_iter}}});
  }
  if (model.watched) {
    model.story = mixture_story(arguments["X"].shared_matrix(), options, std::move(result));
  }
}

Record suggest_mixture(const Record& arguments, int components) {
  const Matrix& X = arguments["X"].matrix();
  Record suggested{{"n_components", std::clamp(X.rows, 1, components)}};
  // The default would swamp the variances of data on a small scale.
  const double span = bounds_of(X).longest_side();
  if (span > 0 && span < 0.5) suggested.set("reg_covar", round_to_digits(1e-6 * span * span, 1));
  return suggested;
}

double log_likelihood(const Record& arguments, const Model& model) {
  const std::vector<double> densities = posterior(arguments, model).log_densities;
  return std::accumulate(densities.begin(), densities.end(), 0.0);
}

}  // namespace cp::inline cluster
