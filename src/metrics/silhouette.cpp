#include "metrics/silhouette.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/pace.hpp"
#include "core/parameter.hpp"
#include "metrics/groups.hpp"
#include "spatial/pairs/mean_distances.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline metrics {
namespace {

using simd::Pair;

/// Measures from one point to a run of others, and credits each distance to both ends.
class PairSums {
 public:
  PairSums(const Matrix& points, const Metric& metric)
      : received(points.rows),
        columns_(points, metric),
        in_plane_(points.cols == 2 && metric.kind() == Metric::Kind::euclidean),
        distances_(points.rows) {}

  /// Until the next call, `add` measures from `x`, to points from `begin` on.
  void start(const double* x, int begin) {
    x_ = x;
    if (!in_plane_) columns_.distances_from(x, begin, count(distances_), distances_.data());
  }

  /// Adds each distance to `received`, and returns their sum.
  double add(int begin, int end) {
    if (!in_plane_) {
      const double* distances = distances_.data();
      return add(begin, end, [=](int i) { return simd::load(distances + i); });
    }
    // Measured in the same loop, the additions run while the processor waits for the square roots.
    const double* xs = columns_.column(0);
    const double* ys = columns_.column(1);
    const Pair x = simd::splat(x_[0]);
    const Pair y = simd::splat(x_[1]);
    return add(begin, end, [=](int i) {
      const Pair across = simd::load(xs + i) - x;
      const Pair up = simd::load(ys + i) - y;
      return simd::sqrt(across * across + up * up);
    });
  }

  std::vector<double> received;

 private:
  template <class Measure>
  double add(int begin, int end, Measure pair_at) {
    double* sums = received.data();
    Pair total{};
    int i = begin;
    for (; i + 2 <= end; i += 2) {
      const Pair distances = pair_at(i);
      total += distances;
      simd::store(sums + i, simd::load(sums + i) + distances);
    }
    if (i == end) return simd::sum(total);
    // No run begins at point 0, so there is always a point before.
    const double last = pair_at(i - 1)[1];
    sums[i] += last;
    return simd::sum(total) + last;
  }

  PointColumns columns_;
  bool in_plane_;
  std::vector<double> distances_;
  const double* x_ = nullptr;
};

// Settles `a` for the i-th sorted point, and offers its `b` each later cluster. It needs the sums
// that the earlier points of its cluster have left.
void measure_onwards(PairSums& sums, const Groups& groups, int cluster, int i, Silhouette& result) {
  const int row = groups.rows[i];
  const double own = sums.received[i] + sums.add(i + 1, groups.starts[cluster + 1]);
  result.a[row] = own / std::max(groups.size(cluster) - 1, 1);
  for (int other = cluster + 1; other + 1 < count(groups.starts); ++other) {
    if (groups.size(other) == 0) continue;
    const double total = sums.add(groups.starts[other], groups.starts[other + 1]);
    result.b[row] = std::min(result.b[row], total / groups.size(other));
  }
}

// Offers a finished cluster to the `b` of every later point.
void close_cluster(PairSums& sums, const Groups& groups, int cluster, Silhouette& result) {
  const double size = groups.size(cluster);
  for (int i = groups.starts[cluster + 1]; i < count(groups.rows); ++i) {
    double& b = result.b[groups.rows[i]];
    b = std::min(b, std::exchange(sums.received[i], 0) / size);
  }
}

Silhouette unmeasured(int rows) {
  return {std::vector<double>(rows), std::vector<double>(rows, kInfinity),
          std::vector<double>(rows)};
}

void fill_values(const std::vector<int>& labels, const Groups& groups, Silhouette& result) {
  for (int i = 0; i < count(labels); ++i) {
    const double larger = std::max(result.a[i], result.b[i]);
    if (groups.size(labels[i]) > 1 && larger > 0) {
      result.values[i] = (result.b[i] - result.a[i]) / larger;
    }
  }
}

}  // namespace

double Silhouette::mean() const {
  return std::accumulate(values.begin(), values.end(), 0.0) / count(values);
}

Run silhouette(const Matrix& X, const std::vector<int>& labels, int clusters, Metric metric,
               Silhouette& result) {
  const int n = X.rows;
  const Groups groups(labels, clusters);
  const Matrix points = metric.embed(take_rows(X, groups.rows));
  result = unmeasured(n);
  if (suits_mean_distances(metric, points, clusters)) {
    MeanDistances means;
    co_await mean_distances(points, groups.starts, metric, means);
    for (int i = 0; i < n; ++i) {
      result.a[groups.rows[i]] = means.own[i];
      result.b[groups.rows[i]] = means.nearest[i];
    }
    fill_values(labels, groups, result);
    co_return;
  }
  PairSums sums(points, metric);
  Pace pace;
  for (int i = 0; i < n; ++i) {
    const int cluster = labels[groups.rows[i]];
    sums.start(points.row(i), i + 1);
    measure_onwards(sums, groups, cluster, i, result);
    if (i + 1 == groups.starts[cluster + 1]) close_cluster(sums, groups, cluster, result);
    pace.add(n - i, points.cols);
    const double left = 1.0 * (n - i) / n;
    if (pace.due()) co_yield Checkpoint{1 - left * left};
  }
  fill_values(labels, groups, result);
}

Silhouette silhouette_of_distances(const Matrix& distances, const std::vector<int>& labels,
                                   int clusters) {
  const Groups groups(labels, clusters);
  Silhouette result = unmeasured(distances.rows);
  for (int i = 0; i < distances.rows; ++i) {
    for (int cluster = 0; cluster < clusters; ++cluster) {
      const int size = groups.size(cluster);
      double total = 0;
      for (const int row : groups.members(cluster)) total += distances(i, row);
      if (cluster == labels[i]) {
        result.a[i] = total / std::max(size - 1, 1);
      } else if (size > 0) {
        result.b[i] = std::min(result.b[i], total / size);
      }
    }
  }
  fill_values(labels, groups, result);
  return result;
}

}  // namespace cp::inline metrics
