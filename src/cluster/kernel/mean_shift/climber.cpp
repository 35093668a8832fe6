#include "cluster/kernel/mean_shift/climber.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "spatial/distance.hpp"

namespace cp::inline cluster {

Run Climber::build(const Matrix& X, Window window, double bandwidth) {
  columns_ = X.cols;
  bandwidth_ = bandwidth;
  WeightedTree points;
  co_await points.build(X);
  if (window == Window::flat) {
    flat_.emplace(std::move(points), bandwidth);
  } else {
    co_await gaussian_.emplace(std::move(points), Kernel::gaussian, bandwidth).prepare();
  }
}

Climber::Move Climber::move(const double* from, double* to) {
  // In bandwidths; scikit-learn's rule.
  constexpr double kSettled = 1e-3;
  double strength = 0;
  if (flat_) {
    const double* sums = flat_->around(from);
    strength = sums[columns_];
    if (strength == 0) {
      std::copy_n(from, columns_, to);
      return {.settled = true};
    }
    // Rounding must not carry a very small window off its points.
    for (int j = 0; j < columns_; ++j) {
      to[j] = std::clamp(sums[j] / strength, from[j] - bandwidth_, from[j] + bandwidth_);
    }
  } else if (gaussian_) {
    strength = gaussian_->log_sum(from, to);
    for (int j = 0; j < columns_; ++j) to[j] += from[j];
  }
  const double length = std::sqrt(squared_distance(from, to, columns_));
  return {true, strength, length, length <= kSettled * bandwidth_};
}

}  // namespace cp::inline cluster
