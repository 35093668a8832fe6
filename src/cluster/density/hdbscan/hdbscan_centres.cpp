#include "cluster/density/hdbscan/hdbscan_centres.hpp"

#include "cluster/label_counts.hpp"
#include "core/parameter.hpp"
#include "linalg/vectors.hpp"
#include "spatial/point_columns.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline cluster {

// Summed relative to the first row, for precision.
Matrix weighted_centroids(const Matrix& X, const HdbscanResult& result) {
  Matrix centroids(count_clusters(result.labels), X.cols);
  std::vector<double> totals(centroids.rows);
  for (int row = 0; row < X.rows; ++row) {
    const int label = result.labels[row];
    if (label < 0) continue;
    const double weight = result.probabilities[row];
    totals[label] += weight;
    for (int j = 0; j < X.cols; ++j) centroids(label, j) += weight * (X(row, j) - X(0, j));
  }
  for (int label = 0; label < centroids.rows; ++label) {
    for (int j = 0; j < X.cols; ++j)
      centroids(label, j) = X(0, j) + centroids(label, j) / totals[label];
  }
  return centroids;
}

Run weighted_medoids(const Matrix& X, const HdbscanResult& result, Metric metric, Matrix& medoids) {
  std::vector<std::vector<int>> clusters(count_clusters(result.labels));
  for (int row = 0; row < X.rows; ++row) {
    if (result.labels[row] >= 0) clusters[result.labels[row]].push_back(row);
  }
  medoids = Matrix(0, X.cols);
  Pace pace;
  for (const std::vector<int>& members : clusters) {
    const Matrix points = metric.embed(take_rows(X, members));
    const PointColumns columns(points, metric);
    std::vector<double> weights(points.rows);
    for (int i = 0; i < points.rows; ++i) weights[i] = result.probabilities[members[i]];
    std::vector<double> distances(points.rows);
    Neighbour best{kInfinity, members[0]};
    for (int i = 0; i < points.rows; ++i) {
      columns.distances_from(points.row(i), 0, points.rows, distances.data());
      best = std::min(best, {dot(distances.data(), weights.data(), points.rows), members[i]});
      pace.add(points.rows, points.cols);
      if (pace.due()) co_yield Checkpoint{};
    }
    medoids.append_row(X.row(best.row));
  }
}

}  // namespace cp::inline cluster
