#pragma once

#include "cluster/mixture/em.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline cluster {

// What the estimators that fit a mixture have in common.

/// The shared parameters, outputs, methods and size limit. `starts` is the playground's `n_init`.
Estimator mixture_estimator(int starts);
CovarianceType covariance_type(const Arguments& arguments);
/// Refuses more components than there are rows, or than fit in memory.
MixtureOptions mixture_options(const Arguments& arguments);
/// Fits, and sets the shared attributes, the warning and the story.
Run fit_mixture_model(const Arguments& arguments, MixtureOptions options, Model& model,
                      Mixture& mixture);
Record suggest_mixture(const Arguments& arguments, int components);
/// The log-likelihood of `X`, summed over its rows.
double log_likelihood(const Arguments& arguments, const Model& model);

}  // namespace cp::inline cluster
