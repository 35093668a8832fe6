#include "cluster/centroid/kmedoids.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/centroid/kmeans/seeding.hpp"
#include "core/pace.hpp"
#include "metrics/groups.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline cluster {
namespace {

// A saving below this share of the cost may be rounding, and acting on it could go on for ever.
constexpr double kLeastSaving = 1e-12;

// A point's nearest and second nearest medoids, with their reduced distances.
struct Ties {
  int nearest = 0;
  int second = -1;
  double near = HUGE_VAL;
  double far = HUGE_VAL;

  void offer(int cluster, double distance) {
    if (distance < near || (distance == near && cluster < nearest)) {
      *this = {cluster, nearest, distance, near};
    } else if (distance < far) {
      second = cluster;
      far = distance;
    }
  }
};

Ties ties_of(const double* x, const Matrix& medoids, const Metric& metric) {
  Ties ties;
  for (int c = 0; c < medoids.rows; ++c)
    ties.offer(c, metric.reduced(x, medoids.row(c), medoids.cols));
  return ties;
}

std::vector<int> labels_of(const std::vector<Ties>& ties) {
  std::vector<int> labels(ties.size());
  for (int i = 0; i < count(ties); ++i) labels[i] = ties[i].nearest;
  return labels;
}

struct Offer {
  int cluster = -1;
  int row = -1;
  double change = 0;
};

// The points, grouped by medoid so that a swap is priced in SIMD runs.
class SwapPricer {
 public:
  SwapPricer(const Matrix& points, const Metric& metric, const std::vector<Ties>& ties, int k)
      : SwapPricer(points, metric, ties, Groups(labels_of(ties), k)) {}

  double cost() const { return cost_; }

  // The medoid that `x` would best replace, and the change in cost.
  Offer price(const double* x) {
    columns_.distances_from(x, 0, count(near_), distances_.data());
    const double* distances = distances_.data();
    const double* nears = near_.data();
    const double* fars = far_.data();
    // Every point that is nearer to x moves to it. The others pay only if their own medoid goes.
    simd::Pair gain{};
    Offer best{.change = HUGE_VAL};
    int i = 0;
    for (int c = 0; c < count(ends_); ++c) {
      simd::Pair loss{};
      const auto add = [&](simd::Pair distance, simd::Pair near, simd::Pair far) {
        gain += simd::min(distance, near) - near;
        loss += simd::min(simd::max(distance, near), far) - near;
      };
      for (const int end = ends_[c]; i + 2 <= end; i += 2) {
        add(simd::load(distances + i), simd::load(nears + i), simd::load(fars + i));
      }
      if (i < ends_[c]) {
        add(simd::Pair{distances[i], 0}, simd::Pair{nears[i], 0}, simd::Pair{fars[i], 0});
        ++i;
      }
      if (simd::sum(loss) < best.change - kLeastSaving * cost_) best = {c, -1, simd::sum(loss)};
    }
    best.change += simd::sum(gain);
    return best;
  }

 private:
  SwapPricer(const Matrix& points, const Metric& metric, const std::vector<Ties>& ties,
             const Groups& groups)
      : columns_(take_rows(points, groups.rows), metric),
        ends_(groups.starts.begin() + 1, groups.starts.end()),
        near_(points.rows),
        far_(points.rows),
        distances_(points.rows) {
    for (int i = 0; i < points.rows; ++i) {
      const Ties& tie = ties[groups.rows[i]];
      near_[i] = metric.from_reduced(tie.near);
      far_[i] = tie.far == HUGE_VAL ? HUGE_VAL : metric.from_reduced(tie.far);
      cost_ += near_[i];
    }
  }

  PointColumns columns_;
  std::vector<int> ends_;
  std::vector<double> near_;
  std::vector<double> far_;
  std::vector<double> distances_;
  double cost_ = 0;
};

double sum_of_minima(const std::vector<double>& a, const std::vector<double>& b) {
  simd::Pair total{};
  int i = 0;
  for (; i + 2 <= count(a); i += 2) total += simd::min(simd::load(&a[i]), simd::load(&b[i]));
  return simd::sum(total) + (i < count(a) ? std::min(a[i], b[i]) : 0);
}

// PAM's BUILD: adds, one at a time, the row that leaves the least total distance.
Run build(const Matrix& points, const Metric& metric, int k, std::vector<int>& rows) {
  const int n = points.rows;
  const PointColumns columns(points, metric);
  std::vector<double> near(n, HUGE_VAL);
  std::vector<double> distances(n);
  Pace pace;
  while (count(rows) < k) {
    double least = HUGE_VAL;
    int best = 0;
    for (int row = 0; row < n; ++row) {
      columns.distances_from(points.row(row), 0, n, distances.data());
      const double cost = sum_of_minima(near, distances);
      if (cost < least * (1 - kLeastSaving)) {
        least = cost;
        best = row;
      }
      pace.add(n, points.cols);
      if (pace.due()) co_yield Checkpoint{};
    }
    rows.push_back(best);
    columns.distances_from(points.row(best), 0, n, distances.data());
    for (int i = 0; i < n; ++i) near[i] = std::min(near[i], distances[i]);
  }
}

// Once every distinct point is a medoid, seeding can pick a row twice.
void replace_repeats(std::vector<int>& rows, int n) {
  std::vector<int> uses(n);
  for (const int row : rows) ++uses[row];
  int unused = 0;
  for (int c = count(rows) - 1; c > 0; --c) {
    if (uses[rows[c]] == 1) continue;
    while (uses[unused] > 0) ++unused;
    --uses[std::exchange(rows[c], unused)];
    uses[unused] = 1;
  }
}

Run seed(const Matrix& points, const KMedoidsOptions& options, RandomState& random,
         std::vector<int>& rows) {
  if (options.start == KMedoidsOptions::Start::build) {
    co_await build(points, options.metric, options.n_clusters, rows);
  } else if (options.start == KMedoidsOptions::Start::plus_plus) {
    co_await kmeans_plusplus(points, options.n_clusters, {}, random, rows);
  } else {
    rows = random_rows(points.rows, options.n_clusters, {}, random);
  }
  replace_repeats(rows, points.rows);
}

// Brings `ties` up to date after the medoid of `cluster` has changed; -1 means all of them.
Run retie(const Matrix& points, const Matrix& medoids, const Metric& metric, int cluster,
          std::vector<Ties>& ties) {
  Pace pace;
  for (int i = 0; i < points.rows; ++i) {
    if (cluster < 0 || ties[i].nearest == cluster || ties[i].second == cluster) {
      ties[i] = ties_of(points.row(i), medoids, metric);
      pace.add(medoids.rows, points.cols);
      if (pace.due()) co_yield Checkpoint{};
    } else {
      ties[i].offer(cluster, metric.reduced(points.row(i), medoids.row(cluster), points.cols));
    }
  }
}

}  // namespace

Run kmedoids(const Matrix& X, const KMedoidsOptions& options, RandomState& random,
             KMedoidsResult& result) {
  const Metric& metric = options.metric;
  const Matrix points = metric.embed(X);
  const int n = points.rows;
  co_await seed(points, options, random, result.seeds);
  result.medoids = result.seeds;
  Matrix medoids = take_rows(points, result.medoids);
  std::vector<Ties> ties(n);
  co_await retie(points, medoids, metric, -1, ties);
  SwapPricer pricer(points, metric, ties, medoids.rows);
  result.seed_cost = pricer.cost();

  Pace pace;
  int tried_in_vain = 0;
  while (tried_in_vain < n && result.n_iter < options.max_iter) {
    ++result.n_iter;
    Offer best;
    for (int row = 0; row < n && tried_in_vain < n; ++row) {
      const Offer offer = ties[row].near > 0 ? pricer.price(points.row(row)) : Offer{};
      if (offer.change < best.change - kLeastSaving * pricer.cost())
        best = {offer.cluster, row, offer.change};
      ++tried_in_vain;
      pace.add(n, points.cols);
      if (pace.due()) co_yield Checkpoint{};
      if (best.row < 0 || (!options.eager && row < n - 1)) continue;

      result.medoids[best.cluster] = best.row;
      medoids.set_row(best.cluster, points.row(best.row));
      co_await retie(points, medoids, metric, best.cluster, ties);
      pricer = SwapPricer(points, metric, ties, medoids.rows);
      result.swaps.push_back({best.cluster, best.row, pricer.cost()});
      best = {};
      tried_in_vain = 0;
    }
  }
  result.converged = tried_in_vain == n;
  result.cost = pricer.cost();
  result.labels = labels_of(ties);
}

std::vector<int> nearest_medoids(const Matrix& X, const Matrix& medoids, const Metric& metric) {
  const Matrix points = metric.embed(X);
  const Matrix targets = metric.embed(medoids);
  std::vector<int> labels(X.rows);
  for (int i = 0; i < X.rows; ++i) labels[i] = ties_of(points.row(i), targets, metric).nearest;
  return labels;
}

}  // namespace cp::inline cluster
