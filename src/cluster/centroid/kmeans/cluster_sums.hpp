#pragma once

#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "linalg/simd.hpp"

namespace cp::inline cluster {

/// One a row, or empty when every row weighs 1.
using Weights = std::span<const double>;

inline double weight_of(Weights weights, int row) {
  return weights.empty() ? 1 : weights[row];
}

double total_weight(int rows, Weights weights);
/// The weights of some rows. Rows that all weigh nothing count equally instead.
std::vector<double> take_weights(Weights weights, std::span<const int> rows);

/// Multiply-adds that take about a millisecond.
inline constexpr int kWorkBetweenCheckpoints = 1 << 21;

/// The weighted mean of each cluster, as points come and go. Sums are relative to the first member,
/// so that offsets cost no precision, and the mean of equal points is that very point.
class ClusterSums {
 public:
  ClusterSums() = default;
  ClusterSums(int clusters, int columns);
  ClusterSums(const Matrix& X, Weights weights, std::span<const int> labels, int clusters);

  void add(int cluster, const double* x, double weight) {
    if (weight == 0) return;
    if (members_[cluster]++ == 0) open(cluster, x);
    accumulate(cluster, x, weight);
  }
  void remove(int cluster, const double* x, double weight) {
    if (weight == 0) return;
    --members_[cluster];
    accumulate(cluster, x, -weight);
  }

  /// 0 for an empty cluster.
  double weight(int cluster) const { return members_[cluster] > 0 ? weights_[cluster] : 0; }
  std::vector<int> empty_clusters() const;
  /// An empty cluster gets the mean of the heaviest.
  Matrix means() const;

 private:
  void open(int cluster, const double* x);
  void accumulate(int cluster, const double* x, double weight) {
    const int columns = sums_.cols;
    double* sum = sums_.row(cluster);
    const double* anchor = anchors_.row(cluster);
    int j = 0;
    for (; j + 2 <= columns; j += 2) {
      simd::store(sum + j,
                  simd::load(sum + j) + weight * (simd::load(x + j) - simd::load(anchor + j)));
    }
    if (j < columns) sum[j] += weight * (x[j] - anchor[j]);
    weights_[cluster] += weight;
  }

  Matrix anchors_;
  Matrix sums_;
  std::vector<double> weights_;
  std::vector<int> members_;
};

/// The weighted sum of squared distances from each row to the centre that its label names.
double inertia_of(const Matrix& X, Weights weights, std::span<const int> labels,
                  const Matrix& centres);

/// The sum of the squared distances that the centres moved.
double squared_shift(const Matrix& before, const Matrix& after);

/// The mean of the columns' variances, to which `tol` is relative.
double mean_variance(const Matrix& X);

}  // namespace cp::inline cluster
