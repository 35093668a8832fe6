#include "cluster/kernel/kernel_sums.hpp"

#include <algorithm>
#include <cmath>

#include "spatial/vector_math.hpp"

namespace cp {
namespace {

using simd::Pair;

constexpr double kRelativeError = 1e-10;
// Rates and exponents stop here, so that no bandwidth leads to infinity minus infinity.
constexpr double kHuge = 1e300;

double lightest_of(const std::vector<double>& weights) {
  double lightest = kHuge;
  for (const double weight : weights) {
    if (weight > 0) lightest = std::min(lightest, weight);
  }
  return lightest;
}

}  // namespace

KernelSums::KernelSums(const Matrix& X, const std::vector<double>& weights, Kernel kernel,
                       double bandwidth, const Metric& metric)
    : metric_(metric),
      points_(distinct_rows(metric.embed(X), weights), metric),
      kernel_(kernel),
      bandwidth_(bandwidth),
      rate_(std::min(kernel == Kernel::gaussian ? 0.5 / bandwidth / bandwidth : 1 / bandwidth,
                     kHuge)),
      negligible_(std::log(total_weight() / kRelativeError) -
                  std::log(lightest_of(points_.weights))),
      terms_(points_.weights.size()) {}

double KernelSums::log_sum(const double* place, double* pull) {
  const int width = points_.columns.columns();
  place_ = place;
  pull_ = pull;
  total_ = 0;
  least_exponent_ = is_compact(kernel_) ? 0 : kHuge;
  if (pull != nullptr) std::fill_n(pull, width, 0);
  descend(0);
  if (pull != nullptr && total_ > 0) {
    for (int j = 0; j < width; ++j) pull[j] /= total_;
  }
  return std::log(total_) - least_exponent_;
}

bool KernelSums::out_of_reach(double reduced_gap) const {
  const double gap = metric_.from_reduced(reduced_gap);
  if (is_compact(kernel_)) return gap > bandwidth_;
  const double exponent = rate_ * (kernel_ == Kernel::gaussian ? gap * gap : gap);
  // The factor covers the rounding of exponents so large that `negligible_` vanishes beside them.
  return exponent > least_exponent_ * (1 + kRelativeError) + negligible_ && total_ > 0;
}

void KernelSums::descend(int node) {
  const KdTree& tree = points_.tree;
  const int width = points_.columns.columns();
  pace_.add(4, width);
  if (kernel_ == Kernel::tophat && pull_ == nullptr) {
    const double span = metric_.reduced_span(place_, tree.low(node), tree.high(node), width);
    if (metric_.from_reduced(span) < bandwidth_ * (1 - kRelativeError)) {
      total_ += points_.node_weights[node];
      return;
    }
  }
  const int left = tree.nodes()[node].left;
  if (left == 0) {
    add_leaf(node);
    return;
  }
  const double gaps[] = {
      metric_.reduced_gap(place_, tree.low(left), tree.high(left), width),
      metric_.reduced_gap(place_, tree.low(left + 1), tree.high(left + 1), width)};
  const int nearer = gaps[1] < gaps[0] ? 1 : 0;
  if (!out_of_reach(gaps[nearer])) descend(left + nearer);
  if (!out_of_reach(gaps[1 - nearer])) descend(left + 1 - nearer);
}

void KernelSums::add_leaf(int node) {
  const auto [begin, end] = points_.slots[node];
  double* terms = terms_.data();
  if (is_compact(kernel_)) {
    compact_heights(begin, end);
  } else {
    endless_heights(begin, end);
  }
  const double* weights = points_.weights.data();
  Pair total{};
  for (int i = begin; i < end; i += 2) {
    const Pair term = simd::load(terms + i) * simd::load(weights + i);
    simd::store(terms + i, term);
    total += term;
  }
  total_ += simd::sum(total);
  pace_.add(end - begin, points_.columns.columns());
  if (pull_ == nullptr) return;
  for (int j = 0; j < points_.columns.columns(); ++j) {
    const double* column = points_.columns.column(j);
    const Pair origin = simd::splat(place_[j]);
    Pair pull{};
    for (int i = begin; i < end; i += 2)
      pull += simd::load(terms + i) * (simd::load(column + i) - origin);
    pull_[j] += simd::sum(pull);
  }
}

void KernelSums::compact_heights(int begin, int end) {
  double* heights = terms_.data();
  points_.columns.distances_from(place_, begin, end, heights);
  for (int i = begin; i < end; i += 2) {
    const Pair u = simd::load(heights + i) / bandwidth_;
    Pair height = simd::splat(1);
    if (kernel_ == Kernel::epanechnikov) height -= u * u;
    if (kernel_ == Kernel::linear) height -= u;
    if (kernel_ == Kernel::cosine) {
      height = Pair{kernel_height(kernel_, u[0]), kernel_height(kernel_, u[1])};
    }
    simd::store(heights + i, u < 1 ? height : Pair{});
  }
}

void KernelSums::endless_heights(int begin, int end) {
  double* heights = terms_.data();
  const bool gaussian = kernel_ == Kernel::gaussian;
  if (gaussian && metric_.kind() == Metric::Kind::euclidean) {
    points_.columns.reduced_from(place_, begin, end, heights);
  } else {
    points_.columns.distances_from(place_, begin, end, heights);
    for (int i = begin; gaussian && i < end; ++i) heights[i] *= heights[i];
  }
  Pair lowest = simd::splat(kHuge);
  for (int i = begin; i < end; i += 2) {
    const Pair exponent = simd::min(simd::load(heights + i) * rate_, simd::splat(kHuge));
    simd::store(heights + i, exponent);
    lowest = simd::min(lowest, exponent);
  }
  const double least = std::min({lowest[0], lowest[1], least_exponent_});
  if (least < least_exponent_) {
    const double rescale = std::exp(least - least_exponent_);
    total_ *= rescale;
    for (int j = 0; pull_ != nullptr && j < points_.columns.columns(); ++j) pull_[j] *= rescale;
    least_exponent_ = least;
  }
  for (int i = begin; i < end; i += 2) {
    simd::store(heights + i, simd::exp(least - simd::load(heights + i)));
  }
}

}  // namespace cp
