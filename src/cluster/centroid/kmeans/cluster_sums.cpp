#include "cluster/centroid/kmeans/cluster_sums.hpp"

#include <algorithm>
#include <numeric>

#include "spatial/distance.hpp"

namespace cp::inline cluster {

double total_weight(int rows, Weights weights) {
  return weights.empty() ? rows : std::accumulate(weights.begin(), weights.end(), 0.0);
}

std::vector<double> take_weights(Weights weights, std::span<const int> rows) {
  std::vector<double> taken(weights.empty() ? 0 : rows.size());
  for (int i = 0; i < count(taken); ++i) taken[i] = weights[rows[i]];
  if (total_weight(0, taken) == 0) taken.clear();
  return taken;
}

ClusterSums::ClusterSums(int clusters, int columns)
    : anchors_(clusters, columns),
      sums_(clusters, columns),
      weights_(clusters),
      members_(clusters) {}

ClusterSums::ClusterSums(const Matrix& X, Weights weights, std::span<const int> labels,
                         int clusters)
    : ClusterSums(clusters, X.cols) {
  for (int i = 0; i < X.rows; ++i) add(labels[i], X.row(i), weight_of(weights, i));
}

void ClusterSums::open(int cluster, const double* x) {
  anchors_.set_row(cluster, x);
  std::fill_n(sums_.row(cluster), sums_.cols, 0);
  weights_[cluster] = 0;
}

std::vector<int> ClusterSums::empty_clusters() const {
  std::vector<int> empty;
  for (int c = 0; c < sums_.rows; ++c) {
    if (weight(c) <= 0) empty.push_back(c);
  }
  return empty;
}

Matrix ClusterSums::means() const {
  int heaviest = 0;
  for (int c = 1; c < sums_.rows; ++c) {
    if (weight(c) > weight(heaviest)) heaviest = c;
  }
  Matrix means(sums_.rows, sums_.cols);
  for (int c = 0; c < sums_.rows; ++c) {
    const int from = weight(c) > 0 ? c : heaviest;
    for (int j = 0; j < sums_.cols; ++j) {
      means(c, j) = anchors_(from, j) + sums_(from, j) / weights_[from];
    }
  }
  return means;
}

double inertia_of(const Matrix& X, Weights weights, std::span<const int> labels,
                  const Matrix& centres) {
  return with_columns(X.cols, [&](auto columns) {
    double total = 0;
    for (int i = 0; i < X.rows; ++i) {
      total += weight_of(weights, i) * squared_distance(X.row(i), centres.row(labels[i]), columns);
    }
    return total;
  });
}

double squared_shift(const Matrix& before, const Matrix& after) {
  return squared_distance(before.data.data(), after.data.data(), count(before.data));
}

double mean_variance(const Matrix& X) {
  const Point variances = column_variances(X);
  return std::accumulate(variances.begin(), variances.end(), 0.0) / X.cols;
}

}  // namespace cp::inline cluster
