#include "cluster/kernel/kernel_sums.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/vector_math.hpp"

namespace cp::inline cluster {
namespace {

using simd::Pair;

// Allowed once to the points that are left out, and twice to the series.
constexpr double kRelativeError = 1e-10 / 3;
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

KernelSums::KernelSums(WeightedTree points, Kernel kernel, double bandwidth, const Metric& metric)
    : metric_(metric),
      points_(std::move(points)),
      kernel_(kernel),
      bandwidth_(bandwidth),
      rate_(std::min(kernel == Kernel::gaussian ? 0.5 / bandwidth / bandwidth : 1 / bandwidth,
                     kHuge)),
      negligible_(std::log(total_weight() / kRelativeError) -
                  std::log(lightest_of(points_.weights))),
      series_of_node_(points_.slots.size(), -1),
      terms_(points_.weights.size()) {}

Run KernelSums::prepare() {
  if (kernel_ != Kernel::gaussian || metric_.kind() != Metric::Kind::euclidean) co_return;
  for (std::vector<int> waiting{0}; !waiting.empty();) {
    const int node = waiting.back();
    waiting.pop_back();
    if (GaussianSeries::suits(points_.tree, node, bandwidth_)) {
      series_of_node_[node] = count(series_);
      co_await series_.emplace_back().build(points_, node, bandwidth_);
      co_yield Checkpoint{};
    } else if (const int left = points_.tree.nodes()[node].left; left != 0) {
      waiting.insert(waiting.end(), {left, left + 1});
    }
  }
}

double KernelSums::log_sum(const double* place, double* pull) {
  const int width = points_.columns.columns();
  place_ = place;
  pull_ = pull;
  total_ = 0;
  singly_ = in_series_ = 0;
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
  if (series_of_node_[node] >= 0 && add_series(node)) return;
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

// A node may err by its share, by weight, of the sum so far, or by a share of the least that it
// adds.
bool KernelSums::add_series(int node) {
  const KdTree& tree = points_.tree;
  const int width = points_.columns.columns();
  const double nearest =
      rate_ * metric_.reduced_gap(place_, tree.low(node), tree.high(node), width);
  const double farthest =
      rate_ * metric_.reduced_span(place_, tree.low(node), tree.high(node), width);
  const Pair ratios = simd::exp(nearest - Pair{least_exponent_, farthest});
  const double tolerance =
      kRelativeError * std::max(ratios[0] * total_ / total_weight(), ratios[1]);
  // Even leaving all of it out is then within the tolerance.
  if (tolerance >= 1) return true;
  const auto sum = series_[series_of_node_[node]].sum_at(place_, tolerance);
  if (!sum) return false;
  scale_to(farthest);
  const double factor = std::exp(least_exponent_ - sum->exponent);
  total_ += factor * sum->total;
  for (int j = 0; pull_ != nullptr && j < width; ++j) pull_[j] += factor * sum->pull[j];
  pace_.add(50, width);
  in_series_ += tree.nodes()[node].size();
  return true;
}

// Takes note of a point whose exponent is at most this.
void KernelSums::scale_to(double exponent) {
  if (exponent >= least_exponent_) return;
  const double rescale = std::exp(exponent - least_exponent_);
  total_ *= rescale;
  for (int j = 0; pull_ != nullptr && j < points_.columns.columns(); ++j) pull_[j] *= rescale;
  least_exponent_ = exponent;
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
  singly_ += end - begin;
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
  scale_to(std::min(lowest[0], lowest[1]));
  const double least = least_exponent_;
  for (int i = begin; i < end; i += 2) {
    simd::store(heights + i, simd::exp(least - simd::load(heights + i)));
  }
}

}  // namespace cp::inline cluster
