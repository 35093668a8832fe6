#include "cluster/kernel/gaussian_series.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/pace.hpp"

namespace cp::inline cluster {
namespace {

// The powers kept in each column. They are enough for a box that is two bandwidths wide.
constexpr int kTerms = 28;
// Summing a point directly costs about as much as this many moments.
constexpr int kMomentsPerPoint = 8;
constexpr int kFewestPoints = 24;
constexpr double kRoundingError = 1e-14;
// Farther off, the rounding of exponents would exceed that.
constexpr double kMostExponent = 100;

using Powers = std::array<double, kTerms>;

int moment_count(int columns) {
  return kTerms * (columns > 1 ? kTerms : 1) * (columns > 2 ? kTerms : 1);
}

/// How many terms of the series of exp(t) leave out less than `error` times exp(|t|), and as
/// little of its slope. The number is even, and above `kTerms` if those are too few.
int terms_for(double t, double error) {
  int terms = 2;
  for (double next = t; terms <= kTerms && (next > error || terms < t); terms += 2) {
    next *= t * t / (terms * (terms + 1));
  }
  return terms;
}

}  // namespace

bool GaussianSeries::suits(const KdTree& tree, int node, double bandwidth) {
  const int columns = tree.points().cols;
  if (columns > kMostColumns) return false;
  for (int j = 0; j < columns; ++j) {
    if (tree.high(node)[j] - tree.low(node)[j] > 2 * bandwidth) return false;
  }
  return tree.nodes()[node].size() >=
         std::max(kFewestPoints, moment_count(columns) / kMomentsPerPoint);
}

Run GaussianSeries::build(const WeightedTree& points, int node, double bandwidth) {
  const KdTree& tree = points.tree;
  columns_ = tree.points().cols;
  bandwidth_ = bandwidth;
  for (int j = 0; j < columns_; ++j) {
    middle_[j] = std::midpoint(tree.low(node)[j], tree.high(node)[j]);
    half_side_[j] = std::max(tree.high(node)[j] - middle_[j], middle_[j] - tree.low(node)[j]);
  }
  moments_ = Matrix(moment_count(columns_) / kTerms, kTerms);
  Pace pace;
  for (std::vector<int> waiting{node}; !waiting.empty();) {
    const int next = waiting.back();
    waiting.pop_back();
    if (const int left = tree.nodes()[next].left; left != 0) {
      waiting.insert(waiting.end(), {left, left + 1});
      continue;
    }
    add_leaf(points, next);
    if (pace.due(1.0 * tree.nodes()[next].size() * count(moments_.data))) co_yield Checkpoint{};
  }
}

// Offsets are taken as shares of the half side, so that their powers stay in range at any scale.
void GaussianSeries::add_leaf(const WeightedTree& points, int leaf) {
  std::array<Powers, kMostColumns> powers{Powers{1}, Powers{1}, Powers{1}};
  for (int i = points.slots[leaf].begin; i < points.slots[leaf].end; ++i) {
    double squared = 0;
    for (int j = 0; j < columns_; ++j) {
      const double offset = points.columns.column(j)[i] - middle_[j];
      const double share = offset == 0 ? 0 : offset / half_side_[j];
      squared += (offset / bandwidth_) * (offset / bandwidth_);
      for (int k = 1; k < kTerms; ++k) powers[j][k] = powers[j][k - 1] * (share / k);
    }
    const double weight = points.weights[i] * std::exp(-squared / 2);
    for (int row = 0; row < moments_.rows; ++row) {
      const double factor = weight * powers[1][row % kTerms] * powers[2][row / kTerms];
      double* moments = moments_.row(row);
      for (int k = 0; k < kTerms; k += 2) {
        simd::store(moments + k, simd::load(moments + k) + factor * simd::load(&powers[0][k]));
      }
    }
  }
}

std::optional<GaussianSeries::Sum> GaussianSeries::sum_at(const double* place,
                                                          double tolerance) const {
  Sum sum;
  std::array<Powers, kMostColumns> powers;
  std::array<Powers, kMostColumns> slopes;
  std::array<int, kMostColumns> terms{1, 1, 1};
  for (int j = 0; j < kMostColumns; ++j) {
    powers[j][0] = 1;
    slopes[j][0] = 0;
    if (j >= columns_) continue;
    const double u = (place[j] - middle_[j]) / bandwidth_;
    const double t = u * (half_side_[j] / bandwidth_);
    sum.exponent += u * u / 2;
    terms[j] = terms_for(std::abs(t), (tolerance - kRoundingError) / columns_);
    if (terms[j] > kTerms || sum.exponent > kMostExponent) return std::nullopt;
    for (int k = 1; k < terms[j]; ++k) {
      powers[j][k] = powers[j][k - 1] * t;
      slopes[j][k] = powers[j][k - 1] * k;
    }
  }

  simd::Pair total{};
  simd::Pair gradient[kMostColumns]{};
  for (int z = 0; z < terms[2]; ++z) {
    for (int y = 0; y < terms[1]; ++y) {
      const double* moments = moments_.row(z * kTerms + y);
      simd::Pair value{};
      simd::Pair slope{};
      for (int x = 0; x < terms[0]; x += 2) {
        value += simd::load(moments + x) * simd::load(&powers[0][x]);
        slope += simd::load(moments + x) * simd::load(&slopes[0][x]);
      }
      total += value * (powers[1][y] * powers[2][z]);
      gradient[0] += slope * (powers[1][y] * powers[2][z]);
      gradient[1] += value * (slopes[1][y] * powers[2][z]);
      gradient[2] += value * (powers[1][y] * slopes[2][z]);
    }
  }
  sum.total = simd::sum(total);
  for (int j = 0; j < columns_; ++j) {
    sum.pull[j] = half_side_[j] * simd::sum(gradient[j]) - (place[j] - middle_[j]) * sum.total;
  }
  return sum;
}

}  // namespace cp::inline cluster
