#include "cluster/kernel/kernel_density.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "linalg/chi_squared.hpp"

namespace cp::inline cluster {
namespace {

std::vector<int> draw_rows(int rows, const std::vector<double>& weights, int size,
                           RandomState& random) {
  std::vector<double> cumulative(weights.size());
  std::partial_sum(weights.begin(), weights.end(), cumulative.begin());
  std::vector<int> drawn(size);
  for (int& row : drawn) {
    const double u = random.random_sample();
    row = weights.empty()
              ? static_cast<int>(u * rows)
              : std::ranges::lower_bound(cumulative, u * cumulative.back()) - cumulative.begin();
  }
  return drawn;
}

}  // namespace

Run KernelDensity::build(const Matrix& X, std::vector<double> weights,
                         KernelDensityOptions options) {
  metric_ = options.metric;
  WeightedTree points;
  co_await points.build(X, std::move(weights), metric_);
  sums_ =
      std::make_unique<KernelSums>(std::move(points), options.kernel, options.bandwidth, metric_);
  co_await sums_->prepare();
  log_total_ = std::log(sums_->total_weight()) +
               log_kernel_volume(options.kernel, options.bandwidth, X.cols);
}

std::vector<double> KernelDensity::log_densities(const Matrix& places) {
  const Matrix embedded = metric_.embed(places);
  std::vector<double> logs(places.rows);
  for (int i = 0; i < places.rows; ++i) logs[i] = sums_->log_sum(embedded.row(i)) - log_total_;
  return logs;
}

Matrix sample_density(const Matrix& X, const std::vector<double>& weights,
                      const KernelDensityOptions& options, int size, RandomState& random) {
  Matrix samples = take_rows(X, draw_rows(X.rows, weights, size, random));
  Point offset(X.cols);
  for (int i = 0; i < size; ++i) {
    for (double& x : offset) x = random.standard_normal();
    const double squared = std::inner_product(offset.begin(), offset.end(), offset.begin(), 0.0);
    double scale = options.bandwidth;
    // Moves the draw to the radius that encloses the same share of a uniform ball.
    if (options.kernel == Kernel::tophat && squared > 0) {
      scale *= std::pow(chi2_cdf(squared, X.cols), 1.0 / X.cols) / std::sqrt(squared);
    }
    for (int j = 0; j < X.cols; ++j) samples(i, j) += scale * offset[j];
  }
  return samples;
}

}  // namespace cp::inline cluster
