#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "cluster/mixture/mixture.hpp"
#include "cluster/mixture/variational.hpp"
#include "core/random.hpp"
#include "core/run.hpp"

// Gaussian mixtures by expectation-maximisation (Dempster, Laird and Rubin 1977) or, given a prior,
// by its variational form. A round costs O(n k d²), or O(n k d) for diagonal covariances.
// Of starts whose bounds differ only by rounding, the first wins.
// Unlike scikit-learn's, no result depends on where the origin is: a component without points stays
// where it was, and a tied covariance starts from the seeds alone, as the other types do.
namespace cp::inline cluster {

struct MixtureOptions {
  enum class Start : std::uint8_t { kmeans, kmeans_plus_plus, random, random_from_data };
  int components = 1;
  CovarianceType type = CovarianceType::full;
  double tol = 1e-3;
  double reg_covar = 1e-6;
  int max_iter = 100;
  int n_init = 1;
  Start start = Start::kmeans;
  /// Each of these, unless empty, replaces that part of the start.
  std::vector<double> weights;
  Matrix means;
  std::vector<Matrix> covariances;
  /// Unless empty, an earlier fit to go on from, and its last bound. It takes the place of all
  /// starts.
  Mixture resumed;
  double resumed_bound = -std::numeric_limits<double>::infinity();
  std::optional<MixturePrior> prior;
  bool keep_trace = false;

  /// All but the prior.
  auto fields() {
    return std::tie(components, type, tol, reg_covar, max_iter, n_init, start, weights, means,
                    covariances, resumed, resumed_bound, keep_trace);
  }
};

struct MixtureResult {
  Mixture mixture;
  /// One a round: the mean log-likelihood at its E step or, with a prior, the evidence bound after
  /// its M step.
  std::vector<double> bounds;
  bool converged = false;
  /// If asked for: the start, then the mixture after each round, for as long as they fit in 32 MB.
  std::vector<Mixture> trace;

  auto fields() { return std::tie(mixture, bounds, converged, trace); }
};

/// `X` has at least as many rows as there are components.
Run fit_mixture(const Matrix& X, const MixtureOptions& options, RandomState& random,
                MixtureResult& best);

/// The covariance of all rows, with n - 1 below the line, laid out as a component's.
Run sample_covariance(const Matrix& X, CovarianceType type, Matrix& covariance);

}  // namespace cp::inline cluster
