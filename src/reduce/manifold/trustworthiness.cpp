#include "reduce/manifold/trustworthiness.hpp"

#include <algorithm>

#include "core/parameter.hpp"
#include "spatial/point_columns.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline reduce {
namespace {

/// From 1.
int rank_of(const std::vector<double>& distances, int row) {
  const double own = distances[row];
  int rank = 1;
  for (int j = 0; j < row; ++j) rank += distances[j] <= own ? 1 : 0;
  for (int j = row + 1; j < count(distances); ++j) rank += distances[j] < own ? 1 : 0;
  return rank;
}

}  // namespace

double trustworthiness(const Matrix& X, const Matrix& embedding, int k, const Metric& metric) {
  const int n = X.rows;
  const NeighbourIndex index(embedding);
  NeighbourTable neighbours;
  index.all_nearest(k, neighbours).finish();
  const Matrix points = metric.embed(X);
  const PointColumns columns(points, metric);
  std::vector<double> reduced(n);
  double excess = 0;
  for (int i = 0; i < n; ++i) {
    columns.reduced_from(points.row(i), 0, n, reduced.data());
    reduced[i] = kInfinity;
    for (int rank = 0; rank < k; ++rank) {
      excess += std::max(rank_of(reduced, neighbours.row(i, rank)) - k, 0);
    }
  }
  return 1 - 2 * excess / (1.0 * n * k * (2.0 * n - 3.0 * k - 1));
}

}  // namespace cp::inline reduce
