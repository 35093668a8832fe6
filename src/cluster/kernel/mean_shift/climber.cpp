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

double Climber::log_sum(KernelSums& sums, const double* place, double* pull) {
  // A series does not repay fewer points, and takes too long to make without a pause for more.
  constexpr int kFewestPoints = 200;
  constexpr int kMostPoints = 100'000;
  constexpr int kMostCells = 100'000;
  // Summing a point takes as long as adding it to this many numbers of a series.
  constexpr double kNumbersPerPoint = 30;
  if (columns_ > LocalSeries::kMostColumns) return sums.log_sum(place, pull);
  const double side = LocalSeries::kSide * bandwidth_;
  LocalSeries::Vector centre{};
  for (int j = 0; j < columns_; ++j) {
    centre[j] = std::nearbyint(place[j] / side) * side;
    if (!std::isfinite(centre[j])) return sums.log_sum(place, pull);
  }
  const int numbers = LocalSeries::size(columns_);
  if (const auto found = cells_.find(centre); found != cells_.end()) {
    if (const std::optional<LocalSeries>& series = found->second.series) {
      pace_.add(numbers / 4, 0);
      const std::optional<double> sum = series->log_sum(place, pull);
      return sum ? *sum : sums.log_sum(place, pull);
    }
  }
  const double sum = sums.log_sum(place, pull);
  const int points = sums.summed_singly() + sums.summed_in_series();
  if (sums.summed_singly() < kFewestPoints || points > kMostPoints) return sum;
  // Without a limit, cells that no window comes back to would pile up.
  if (count(cells_) == kMostCells) cells_.clear();
  Cell& cell = cells_[centre];
  cell.points_summed += sums.summed_singly();
  if (cell.points_summed > points * (6 + numbers / kNumbersPerPoint)) {
    cell.series.emplace(sums.points(), centre, bandwidth_);
    pace_.add(points, numbers / 4);
  }
  return sum;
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
    strength = log_sum(*gaussian_, from, to);
    for (int j = 0; j < columns_; ++j) to[j] += from[j];
  }
  const double length = std::sqrt(squared_distance(from, to, columns_));
  return {true, strength, length, length <= kSettled * bandwidth_};
}

}  // namespace cp::inline cluster
