#include "reduce/manifold/trustworthiness.hpp"

#include <algorithm>

#include "core/parameter.hpp"
#include "core/rows_between.hpp"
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
  // In many columns, some rows pass each block of the points while that is in the cache.
  const int block = std::max(32, 65'536 / points.cols);
  std::vector<PointColumns> blocks;
  for (int first = 0; first < n; first += block)
    blocks.emplace_back(rows_between(points, first, std::min(first + block, n)), metric);
  std::vector<std::vector<double>> reduced(count(blocks) > 1 ? 16 : 1, std::vector<double>(n));
  double excess = 0;
  for (int top = 0; top < n; top += count(reduced)) {
    const int rows = std::min(count(reduced), n - top);
    for (int first = 0; first < n; first += block) {
      for (int i = 0; i < rows; ++i) {
        blocks[first / block].reduced_from(points.row(top + i), 0, std::min(block, n - first),
                                           &reduced[i][first]);
      }
    }
    for (int i = 0; i < rows; ++i) {
      reduced[i][top + i] = kInfinity;
      for (int rank = 0; rank < k; ++rank)
        excess += std::max(rank_of(reduced[i], neighbours.row(top + i, rank)) - k, 0);
    }
  }
  return 1 - 2 * excess / (1.0 * n * k * (2.0 * n - 3.0 * k - 1));
}

}  // namespace cp::inline reduce
