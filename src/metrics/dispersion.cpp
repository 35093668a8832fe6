#include "metrics/dispersion.hpp"

#include <cmath>

#include "metrics/groups.hpp"
#include "spatial/distance.hpp"

namespace cp::inline metrics {
namespace {

struct Spread {
  /// Measured from the first row of the data.
  Matrix centroids;
  std::vector<int> sizes;
  /// From each cluster's points to its centroid.
  std::vector<double> mean_distances;
  /// The same distances, squared and added up over all clusters.
  double inertia = 0;
};

// Each cluster is measured from its own first point, so that an offset costs no precision, and
// equal points have no spread at all.
Spread spread_of(const Matrix& X, const std::vector<int>& labels, int clusters) {
  const Groups groups(labels, clusters);
  Spread spread{Matrix(clusters, X.cols)};
  for (int cluster = 0; cluster < clusters; ++cluster) {
    const Point first = X.point(groups.members(cluster)[0]);
    const Matrix members = shifted(take_rows(X, groups.members(cluster)), first);
    const Point mean = column_means(members);
    double total = 0;
    for (int i = 0; i < members.rows; ++i) {
      const double squared = squared_distance(members.row(i), mean.data(), X.cols);
      spread.inertia += squared;
      total += std::sqrt(squared);
    }
    spread.sizes.push_back(members.rows);
    spread.mean_distances.push_back(total / members.rows);
    for (int j = 0; j < X.cols; ++j) spread.centroids(cluster, j) = first[j] - X(0, j) + mean[j];
  }
  return spread;
}

}  // namespace

std::vector<Likeness> likenesses(const Matrix& X, const std::vector<int>& labels, int clusters) {
  // Centroids this close, relative to their clusters' spread, differ only by rounding.
  constexpr double kSameCentroid = 1e-13;
  const Spread spread = spread_of(X, labels, clusters);
  std::vector<Likeness> worst(clusters);
  for (int a = 0; a < clusters; ++a) {
    worst[a].width = spread.mean_distances[a];
    for (int b = 0; b < a; ++b) {
      const double within = spread.mean_distances[a] + spread.mean_distances[b];
      const double between =
          std::sqrt(squared_distance(spread.centroids.row(a), spread.centroids.row(b), X.cols));
      if (between <= kSameCentroid * within) continue;
      const double ratio = within / between;
      if (ratio > worst[a].ratio) worst[a] = {worst[a].width, b, between, ratio};
      if (ratio > worst[b].ratio) worst[b] = {worst[b].width, a, between, ratio};
    }
  }
  return worst;
}

double davies_bouldin(const Matrix& X, const std::vector<int>& labels, int clusters) {
  double total = 0;
  for (const Likeness& each : likenesses(X, labels, clusters)) total += each.ratio;
  return total / clusters;
}

SquareSums square_sums(const Matrix& X, const std::vector<int>& labels, int clusters) {
  const Spread spread = spread_of(X, labels, clusters);
  Point mean(X.cols);
  for (int cluster = 0; cluster < clusters; ++cluster) {
    const double share = 1.0 * spread.sizes[cluster] / X.rows;
    for (int j = 0; j < X.cols; ++j) mean[j] += share * spread.centroids(cluster, j);
  }
  double between = 0;
  for (int cluster = 0; cluster < clusters; ++cluster) {
    between += spread.sizes[cluster] *
               squared_distance(spread.centroids.row(cluster), mean.data(), X.cols);
  }
  return {between, spread.inertia};
}

double calinski_harabasz(const Matrix& X, const std::vector<int>& labels, int clusters) {
  const auto [between, within] = square_sums(X, labels, clusters);
  return within == 0 ? 1 : between * (X.rows - clusters) / (within * (clusters - 1));
}

}  // namespace cp::inline metrics
