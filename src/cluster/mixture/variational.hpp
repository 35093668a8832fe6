#pragma once

#include <vector>

#include "cluster/mixture/mixture.hpp"

// What variational inference adds to EM (Bishop 2006, section 10.2; Blei and Jordan 2006 for the
// Dirichlet process). A component's posterior follows from the prior and the component's `size`.
namespace cp::inline cluster {

struct MixturePrior {
  /// A truncated Dirichlet process on the weights, or else a Dirichlet distribution.
  bool process = true;
  double concentration = 1;
  Point mean;
  double mean_precision = 1;
  /// Laid out as a component's.
  Matrix covariance;
  double degrees_of_freedom = 1;

  auto fields() {
    return std::tie(process, concentration, mean, mean_precision, covariance, degrees_of_freedom);
  }
};

/// The posterior of the weights: a Beta(alpha, beta) for each break of the stick, or a
/// Dirichlet(alpha).
struct Concentrations {
  std::vector<double> alpha;
  std::vector<double> beta;
};

Concentrations concentrations(const Mixture& mixture, const MixturePrior& prior);

/// Turns the sample means and covariances into the posterior's, and sets the expected weights.
void apply_prior(Mixture& mixture, const MixturePrior& prior, CovarianceType type);

/// Sets each `log_peak` to its expectation under the posterior. Needs the whiteners.
void set_expected_peaks(Mixture& mixture, const MixturePrior& prior, CovarianceType type);

/// The evidence lower bound, less its constant terms, given the responsibilities' entropy.
double evidence_bound(const Mixture& mixture, const MixturePrior& prior, CovarianceType type,
                      double entropy);

/// Tied components share theirs.
std::vector<double> degrees_of_freedom(const Mixture& mixture, const MixturePrior& prior,
                                       CovarianceType type);

}  // namespace cp::inline cluster
