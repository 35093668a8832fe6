#include "reduce/linear/probabilistic_pca.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/parameter.hpp"
#include "linalg/dense.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/pca.hpp"

namespace cp::inline reduce {
namespace {

using std::numbers::pi;

}  // namespace

bool ProbabilisticPca::is_singular() const {
  const double least = axes.rows < axes.cols ? noise_variance : std::ranges::min(variances);
  return least <= 1e-28 * std::ranges::max(variances);
}

Matrix ProbabilisticPca::covariance_power(double power) const {
  const double elsewhere = axes.rows < axes.cols ? std::pow(noise_variance, power) : 0;
  Matrix weighted = axes;
  for (int a = 0; a < axes.rows; ++a) {
    const double excess = std::pow(variances[a], power) - elsewhere;
    for (int j = 0; j < axes.cols; ++j) weighted(a, j) *= excess;
  }
  Matrix result = multiplied(transposed(axes), weighted);
  for (int j = 0; j < axes.cols; ++j) result(j, j) += elsewhere;
  return result;
}

std::vector<double> ProbabilisticPca::log_densities(const Matrix& X) const {
  std::vector<double> densities(X.rows, -kInfinity);
  if (is_singular()) return densities;
  double log_volume = X.cols * std::log(2 * pi);
  for (const double variance : variances) log_volume += std::log(variance);
  std::vector<double> squares(X.rows);
  if (axes.rows < X.cols) {
    log_volume += (X.cols - axes.rows) * std::log(noise_variance);
    reconstruction_errors(X, mean, axes, squares).finish();
    for (double& square : squares) square /= noise_variance;
  }
  const Matrix along = projected(X, mean, axes);
  for (int i = 0; i < X.rows; ++i) {
    for (int a = 0; a < axes.rows; ++a) squares[i] += along(i, a) * along(i, a) / variances[a];
    densities[i] = -(squares[i] + log_volume) / 2;
  }
  return densities;
}

int likeliest_axis_count(const std::vector<double>& variances, int rows) {
  const int d = count(variances);
  const double negligible = 1e-15 * variances[0];
  // These three sums gain terms with each axis.
  double log_prior = 0;
  double log_kept = 0;
  double log_gaps = 0;
  int best = 1;
  double best_evidence = -kInfinity;
  for (int k = 1; k < d && variances[k - 1] > negligible; ++k) {
    const double last = variances[k - 1];
    const double half = (d - k + 1) / 2.0;
    log_prior += std::lgamma(half) - half * std::log(pi) - std::log(2.0);
    log_kept += std::log(last);
    for (int j = k; j < d; ++j) log_gaps += std::log(last - variances[j]);
    for (int i = 0; i < k - 1; ++i) log_gaps += std::log(1 / last - 1 / variances[i]);

    const double rest = std::accumulate(variances.begin() + k, variances.end(), 0.0);
    const double noise = std::max(rest / (d - k), negligible);
    const double angles = 1.0 * d * k - k * (k + 1) / 2.0;
    double log_curvature = log_gaps + angles * std::log(rows);
    for (int i = 0; i < k; ++i) log_curvature += (d - k) * std::log(1 / noise - 1 / variances[i]);

    const double log_likelihood = -rows / 2.0 * (log_kept + (d - k) * std::log(noise));
    const double evidence = log_prior + log_likelihood + (angles + k) / 2 * std::log(2 * pi) -
                            log_curvature / 2 - k * std::log(rows) / 2;
    // Equal variances leave the approximation undefined.
    if (!std::isfinite(evidence) || evidence <= best_evidence) continue;
    best = k;
    best_evidence = evidence;
  }
  return best;
}

}  // namespace cp::inline reduce
