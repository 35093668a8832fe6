#pragma once

#include "cluster/mixture/em.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline cluster {

Estimator declare_gaussian_mixture();
Estimator declare_bayesian_mixture();

// What the two have in common.

/// The shared parameters, outputs, methods and size limit. `starts` is the playground's `n_init`.
Estimator mixture_estimator(int starts);
/// Refuses more components than there are rows, or than fit in memory.
MixtureOptions mixture_options(const Record& arguments);
/// Fits, and sets the shared attributes, the warning and the story.
Run fit_mixture_model(const Record& arguments, MixtureOptions options, Model& model,
                      Mixture& mixture);
Record suggest_mixture(const Record& arguments, int components);
/// The log-likelihood of `X`, summed over its rows.
double log_likelihood(const Record& arguments, const Model& model);

}  // namespace cp::inline cluster
