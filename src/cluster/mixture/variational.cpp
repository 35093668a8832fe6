#include "cluster/mixture/variational.hpp"

#include <cmath>
#include <numeric>

namespace cp::inline cluster {
namespace {

/// For x > 0: the recurrence up to 12, then the asymptotic series.
double digamma(double x) {
  double result = 0;
  while (x < 12) result -= 1 / x++;
  const double s = 1 / (x * x);
  const double tail = s * (1. / 12 - s * (1. / 120 - s * (1. / 252 - s * (1. / 240 - s / 132))));
  return result + std::log(x) - 0.5 / x - tail;
}

double total(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

void set_weights(Mixture& mixture, const MixturePrior& prior) {
  const auto [alpha, beta] = concentrations(mixture, prior);
  std::vector<double> weights = alpha;
  double stick = 1;
  for (int c = 0; c < count(beta); ++c) {
    weights[c] = stick * alpha[c] / (alpha[c] + beta[c]);
    stick *= beta[c] / (alpha[c] + beta[c]);
  }
  const double sum = total(weights);
  for (int c = 0; c < count(mixture); ++c) mixture[c].weight = weights[c] / sum;
}

std::vector<double> expected_log_weights(const Mixture& mixture, const MixturePrior& prior) {
  const auto [alpha, beta] = concentrations(mixture, prior);
  std::vector<double> logs(alpha.size());
  double log_stick = prior.process ? 0 : -digamma(total(alpha));
  for (int c = 0; c < count(alpha); ++c) {
    if (prior.process) log_stick -= digamma(alpha[c] + beta[c]);
    logs[c] = log_stick + digamma(alpha[c]);
    if (prior.process) log_stick += digamma(beta[c]);
  }
  return logs;
}

}  // namespace

Concentrations concentrations(const Mixture& mixture, const MixturePrior& prior) {
  const int k = count(mixture);
  Concentrations result{std::vector<double>(k), std::vector<double>(prior.process ? k : 0)};
  double later = 0;
  for (int c = k - 1; c >= 0; --c) {
    result.alpha[c] = mixture[c].size + (prior.process ? 1 : prior.concentration);
    if (prior.process) result.beta[c] = prior.concentration + later;
    later += mixture[c].size;
  }
  return result;
}

std::vector<double> degrees_of_freedom(const Mixture& mixture, const MixturePrior& prior,
                                       CovarianceType type) {
  std::vector<double> degrees(mixture.size());
  for (int c = 0; c < count(mixture); ++c) degrees[c] = prior.degrees_of_freedom + mixture[c].size;
  if (type != CovarianceType::tied) return degrees;
  return std::vector<double>(degrees.size(), total(degrees) / count(degrees));
}

void apply_prior(Mixture& mixture, const MixturePrior& prior, CovarianceType type) {
  const std::vector<double> degrees = degrees_of_freedom(mixture, prior, CovarianceType::full);
  for (int c = 0; c < count(mixture); ++c) {
    Point& mean = mixture[c].mean;
    Matrix& covariance = mixture[c].covariance;
    const double size = mixture[c].size;
    const double pull = prior.mean_precision / (prior.mean_precision + size);
    for (int i = 0; i < covariance.rows; ++i) {
      for (int j = 0; j < covariance.cols; ++j) {
        const int other = covariance.rows == 1 ? j : i;
        const double away = (mean[other] - prior.mean[other]) * (mean[j] - prior.mean[j]);
        covariance(i, j) =
            (prior.covariance(i, j) + size * (covariance(i, j) + pull * away)) / degrees[c];
      }
    }
    for (int j = 0; j < count(mean); ++j) mean[j] += pull * (prior.mean[j] - mean[j]);
  }
  pool_covariances(mixture, type, degrees);
  set_weights(mixture, prior);
}

void set_expected_peaks(Mixture& mixture, const MixturePrior& prior, CovarianceType type) {
  const std::vector<double> degrees = degrees_of_freedom(mixture, prior, type);
  const std::vector<double> log_weights = expected_log_weights(mixture, prior);
  for (int c = 0; c < count(mixture); ++c) {
    Component& component = mixture[c];
    const double each_column =
        std::log(2 / degrees[c]) - kLogTwoPi - 1 / (prior.mean_precision + component.size);
    component.log_peak = log_weights[c] + log_sharpness(component);
    for (int j = 0; j < count(component.mean); ++j) {
      component.log_peak += (each_column + digamma((degrees[c] - j) / 2)) / 2;
    }
  }
}

double evidence_bound(const Mixture& mixture, const MixturePrior& prior, CovarianceType type,
                      double entropy) {
  const std::vector<double> degrees = degrees_of_freedom(mixture, prior, type);
  const auto [alpha, beta] = concentrations(mixture, prior);
  double bound = entropy - (prior.process ? 0 : std::lgamma(total(alpha)));
  for (int c = 0; c < count(mixture); ++c) {
    const Component& component = mixture[c];
    bound += std::lgamma(alpha[c]);
    if (prior.process) bound += std::lgamma(beta[c]) - std::lgamma(alpha[c] + beta[c]);
    bound += degrees[c] * log_sharpness(component);
    const double each_column =
        degrees[c] * std::log(2 / degrees[c]) - std::log(prior.mean_precision + component.size);
    for (int j = 0; j < count(component.mean); ++j) {
      bound += each_column / 2 + std::lgamma((degrees[c] - j) / 2);
    }
  }
  return bound;
}

}  // namespace cp::inline cluster
