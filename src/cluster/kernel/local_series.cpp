#include "cluster/kernel/local_series.hpp"

#include <cmath>

#include "linalg/vectors.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kDegree = 16;
constexpr int kColumns = LocalSeries::kMostColumns;
constexpr double kRelativeError = 1e-10;
// Both in bandwidths: from the centre to just beyond a corner, and to the last point that counts.
constexpr double kRadius = 0.87 * LocalSeries::kSide;
constexpr double kReach = 9.5;
constexpr int kBatch = 64;

// The highest power of a column, given the degree that the later columns leave.
int highest_power(int column, int columns, int degree_left) {
  return column < columns ? degree_left : 0;
}

}  // namespace

/// Points that wait to be added, side by side.
struct LocalSeries::Batch {
  int size = 0;
  /// v^k / k!, by column and k. The last column's also carry the point's weight and exp(-v²/2).
  double powers[kColumns][kDegree + 1][kBatch];
};

int LocalSeries::size(int columns) {
  int size = 1;
  for (int j = 1; j <= columns; ++j) size = size * (kDegree + j) / j;
  return size;
}

LocalSeries::LocalSeries(const WeightedTree& points, const Vector& centre, double bandwidth)
    : columns_(points.columns.columns()),
      centre_(centre),
      bandwidth_(bandwidth),
      moments_(size(columns_)),
      distant_(points.node_weights[0] * (1 + kReach) * std::exp(kReach * (kRadius - kReach / 2))) {
  Batch batch;
  gather(points, 0, batch);
  add(batch);
}

void LocalSeries::gather(const WeightedTree& points, int node, Batch& batch) {
  const KdTree& tree = points.tree;
  const double gap =
      Metric().reduced_gap(centre_.data(), tree.low(node), tree.high(node), columns_);
  if (std::sqrt(gap) > kReach * bandwidth_) return;
  if (const int left = tree.nodes()[node].left; left != 0) {
    gather(points, left, batch);
    gather(points, left + 1, batch);
    return;
  }
  for (int i = points.slots[node].begin; i < points.slots[node].end; ++i) {
    Vector v{};
    for (int j = 0; j < columns_; ++j)
      v[j] = (points.columns.column(j)[i] - centre_[j]) / bandwidth_;
    const double length = std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    if (length > kReach) continue;
    const double height = points.weights[i] * std::exp(-length * length / 2);
    double power = length;
    static_assert(kDegree == 16);
    for (int squarings = 0; squarings < 4; ++squarings) power *= power;
    remainder_ += height * std::exp(kRadius * length) * (1 + length) * power;
    for (int j = 0; j < kColumns; ++j) {
      batch.powers[j][0][batch.size] = j == kColumns - 1 ? height : 1;
      // `add` raises it.
      batch.powers[j][1][batch.size] = v[j];
    }
    if (++batch.size == kBatch) add(batch);
  }
}

void LocalSeries::add(Batch& batch) {
  const int size = batch.size;
  batch.size = 0;
  double scratch[kBatch];
  for (int j = 0; j < columns_; ++j) {
    auto& powers = batch.powers[j];
    std::copy_n(powers[1], size, scratch);
    for (int k = 1; k <= kDegree; ++k) {
      const double share = 1.0 / k;
      for (int i = 0; i < size; ++i) powers[k][i] = powers[k - 1][i] * scratch[i] * share;
    }
  }
  double* moment = moments_.data();
  for (int z = 0; z <= highest_power(2, columns_, kDegree); ++z) {
    for (int y = 0; y <= highest_power(1, columns_, kDegree - z); ++y) {
      for (int i = 0; i < size; ++i) scratch[i] = batch.powers[2][z][i] * batch.powers[1][y][i];
      for (int x = 0; x <= kDegree - z - y; ++x)
        *moment++ += dot(scratch, batch.powers[0][x], size);
    }
  }
}

std::optional<double> LocalSeries::log_sum(const double* place, double* pull) const {
  Vector u{};
  for (int j = 0; j < columns_; ++j) u[j] = (place[j] - centre_[j]) / bandwidth_;
  const double squared = u[0] * u[0] + u[1] * u[1] + u[2] * u[2];
  if (!(squared <= kRadius * kRadius)) return std::nullopt;

  // Each power of a column, beside its slope.
  simd::Pair powers[kColumns][kDegree + 1];
  for (int j = 0; j < kColumns; ++j) {
    powers[j][0] = simd::Pair{1, 0};
    for (int k = 1; k <= kDegree; ++k)
      powers[j][k] = powers[j][k - 1][0] * simd::Pair{u[j], 1.0 * k};
  }
  simd::Pair total_and_first{};
  Vector slopes{};
  const double* moment = moments_.data();
  for (int z = 0; z <= highest_power(2, columns_, kDegree); ++z) {
    for (int y = 0; y <= highest_power(1, columns_, kDegree - z); ++y) {
      simd::Pair row{};
      for (int x = 0; x <= kDegree - z - y; ++x) row += *moment++ * powers[0][x];
      total_and_first += row * (powers[1][y][0] * powers[2][z][0]);
      slopes[1] += row[0] * (powers[1][y][1] * powers[2][z][0]);
      slopes[2] += row[0] * (powers[1][y][0] * powers[2][z][1]);
    }
  }
  const double total = total_and_first[0];
  slopes[0] = total_and_first[1];
  double cut = remainder_;
  for (int k = 2; k <= kDegree; k += 2) cut *= squared / (k * (k - 1));
  if (!(cut + distant_ <= kRelativeError * total)) return std::nullopt;
  for (int j = 0; j < columns_; ++j) pull[j] = bandwidth_ * (slopes[j] / total - u[j]);
  return std::log(total) - squared / 2;
}

}  // namespace cp::inline cluster
