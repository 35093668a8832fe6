#include "reduce/manifold/trustworthiness.hpp"

#include <algorithm>
#include <optional>

#include "core/parameter.hpp"
#include "core/rows_between.hpp"
#include "parallel/tasks.hpp"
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

/// A task for every few rows, which gives by how much their neighbours rank beyond k.
struct ExcessRanks {
  static constexpr int kRows = 16;

  Shared<Matrix> points;
  /// k for each row.
  std::vector<int> neighbours;
  Metric::Kind kind{};
  double p = 0;
  using Result = double;

  /// A helper makes its own from the kind.
  std::optional<Metric> metric;
  int block = 0;
  std::vector<PointColumns> blocks;
  std::vector<std::vector<double>> reduced;

  auto fields() { return std::tie(points, neighbours, kind, p); }

  Run prepare() {
    const int n = points->rows;
    // In many columns, some rows pass each block of the points while that is in the cache.
    block = std::max(32, 65'536 / points->cols);
    for (int first = 0; first < n; first += block) {
      blocks.emplace_back(rows_between(*points, first, std::min(first + block, n)),
                          metric.value_or(Metric(kind, p)));
      co_yield Checkpoint{};
    }
    reduced.assign(count(blocks) > 1 ? kRows : 1, std::vector<double>(n));
  }

  double excess_of(int top, int rows) {
    const int n = points->rows;
    const int k = count(neighbours) / n;
    for (int first = 0; first < n; first += block) {
      for (int i = 0; i < rows; ++i) {
        blocks[first / block].reduced_from(points->row(top + i), 0, std::min(block, n - first),
                                           &reduced[i][first]);
      }
    }
    double excess = 0;
    for (int i = 0; i < rows; ++i) {
      reduced[i][top + i] = kInfinity;
      for (int rank = 0; rank < k; ++rank)
        excess += std::max(rank_of(reduced[i], neighbours[(top + i) * k + rank]) - k, 0);
    }
    return excess;
  }

  Run run(int task, double& excess) {
    const int end = std::min((task + 1) * kRows, points->rows);
    for (int top = task * kRows; top < end; top += count(reduced))
      excess += excess_of(top, std::min(count(reduced), end - top));
    co_return;
  }
};

}  // namespace

Run trustworthiness(const Matrix& X, const Matrix& embedding, int k, Metric metric, double& score) {
  const int n = X.rows;
  const NeighbourIndex index(embedding);
  NeighbourTable neighbours;
  for (Run run = index.all_nearest(k, neighbours); run.advance();) co_yield Checkpoint{};
  const Matrix points = metric.embed(X);
  ExcessRanks job{
      .points = Shared(points), .kind = metric.kind(), .p = metric.p(), .metric = metric};
  job.neighbours.resize(static_cast<std::size_t>(n) * k);
  for (int i = 0; i < count(job.neighbours); ++i) job.neighbours[i] = neighbours.row(i / k, i % k);
  // A metric's weights and table do not travel.
  const bool travels = !metric.is_precomputed() && metric.kind() != Metric::Kind::weighted &&
                       metric.kind() != Metric::Kind::mahalanobis;
  const Tasks tasks{.count = (n + ExcessRanks::kRows - 1) / ExcessRanks::kRows,
                    .work = travels ? (points.cols + 2. * k) / 5 * n * n : 0};
  double excess = 0;
  co_await run_tasks(job, tasks, [&](int /*task*/, double part) { excess += part; });
  score = 1 - 2 * excess / (1.0 * n * k * (2.0 * n - 3.0 * k - 1));
}

}  // namespace cp::inline reduce
