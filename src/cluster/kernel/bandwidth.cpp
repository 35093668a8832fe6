#include "cluster/kernel/bandwidth.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

#include "core/pace.hpp"
#include "linalg/selection.hpp"
#include "spatial/point_columns.hpp"
#include "spatial/search/kd_tree.hpp"
#include "spatial/search/neighbours.hpp"
#include "spatial/spanning/spanning_tree.hpp"

namespace cp::inline cluster {
namespace {

/// Finds the distance to the neighbour of some rank, given bounds on it.
class RingSearch {
 public:
  explicit RingSearch(const KdTree& tree)
      : tree_(tree), columns_(tree.points(), Metric()), ring_(tree.points().rows) {}

  double distance(const double* place, int rank, double at_least, double at_most) {
    place_ = place;
    inner_ = at_least > 0 ? at_least * at_least : 0;
    outer_ = at_most * at_most;
    nearer_ = 0;
    in_ring_ = 0;
    collect(0);
    // Squares that underflow can break the bounds.
    if (rank <= nearer_ || rank > nearer_ + in_ring_) return distance(place, rank, 0, kUnbounded);
    return std::sqrt(select_rank(std::span(ring_).first(in_ring_), rank - 1 - nearer_));
  }

  bool due() { return pace_.due(); }

  static constexpr double kUnbounded = std::numeric_limits<double>::infinity();

 private:
  void collect(int node) {
    const auto [begin, end, left] = tree_.nodes()[node];
    const int width = columns_.columns();
    pace_.add(2, width);
    if (Metric().reduced_gap(place_, tree_.low(node), tree_.high(node), width) > outer_) return;
    if (Metric().reduced_span(place_, tree_.low(node), tree_.high(node), width) < inner_) {
      nearer_ += end - begin;
    } else if (left != 0) {
      collect(left);
      collect(left + 1);
    } else {
      collect_leaf(begin, end);
    }
  }

  void collect_leaf(int begin, int end) {
    // Leaves come in order, so what has been kept so far ends before this leaf's entries.
    double* ring = ring_.data();
    columns_.reduced_from(place_, begin, end, ring);
    const double inner = inner_;
    const double outer = outer_;
    int kept = in_ring_;
    int nearer = 0;
    for (int i = begin; i < end; ++i) {
      const double squared = ring[i];
      const int inside = squared < inner ? 1 : 0;
      ring[kept] = squared;
      nearer += inside;
      kept += (squared <= outer ? 1 : 0) - inside;
    }
    nearer_ += nearer;
    in_ring_ = kept;
    pace_.add(end - begin, columns_.columns());
  }

  const KdTree& tree_;
  PointColumns columns_;
  /// Squared distances, like the bounds.
  std::vector<double> ring_;
  const double* place_ = nullptr;
  double inner_ = 0;
  double outer_ = 0;
  int nearer_ = 0;
  int in_ring_ = 0;
  Pace pace_;
};

/// The narrowest of the gaps that plainly part some rows into groups, or infinity.
double plain_gap(const Matrix& X) {
  constexpr double kPlainRatio = 1.8;
  std::vector<Edge> edges;
  minimum_spanning_tree(NeighbourIndex(X), std::vector<double>(X.rows), edges).finish();
  // Only the longest third of the tree's edges can be gaps, if groups have three rows or more.
  double gap = RingSearch::kUnbounded;
  double plainest = kPlainRatio;
  for (int i = std::max(count(edges) - X.rows / 3, 1); i < count(edges); ++i) {
    const double inside = edges[i - 1].weight;
    if (inside == 0 || edges[i].weight <= plainest * inside) continue;
    gap = edges[i].weight;
    plainest = gap / inside;
  }
  return gap;
}

}  // namespace

int neighbour_rank(int rows, double quantile) {
  return std::max(static_cast<int>(rows * quantile), 1);
}

Run mean_neighbour_distance(const Matrix& X, int rank, double& distance) {
  constexpr double kSlack = 1e-9;
  // Rows that follow each other in a tree lie close together.
  KdTree tree;
  co_await tree.build(X, 32);
  const Matrix& points = tree.points();
  RingSearch search(tree);
  double last = search.distance(points.row(0), rank, 0, RingSearch::kUnbounded);
  double total = last;
  for (int i = 1; i < X.rows; ++i) {
    const double moved = std::sqrt(squared_distance(points.row(i - 1), points.row(i), X.cols));
    const double margin = moved + kSlack * (last + moved);
    if (moved > 0) last = search.distance(points.row(i), rank, last - margin, last + margin);
    total += last;
    if (search.due()) co_yield Checkpoint{1.0 * i / X.rows};
  }
  distance = total / X.rows;
}

double usable_bandwidth(const Matrix& X) {
  constexpr int kMostRows = 400;
  // Half the usual quantile, which merges the groups of most data with more than three.
  constexpr double kQuantile = 0.15;
  std::vector<int> rows(std::min(X.rows, kMostRows));
  const int n = count(rows);
  for (int i = 0; i < n; ++i) rows[i] = static_cast<int>(std::int64_t{i} * X.rows / n);
  // A quantile of a few rows would reach no neighbour at all.
  const int few = static_cast<int>(std::ceil(1.2 * std::sqrt(n)));
  const int rank = std::min(std::max(neighbour_rank(n, kQuantile), few), n);
  double distance = 0;
  if (n > 0) mean_neighbour_distance(take_rows(X, rows), rank, distance).finish();
  // Among few rows, the neighbour of that rank lies in another group.
  constexpr int kFewRows = 40;
  if (n <= kFewRows && n > 2) distance = std::min(distance, 0.6 * plain_gap(X));
  if (distance == 0) distance = bounds_of(X).longest_side() / 10;
  return distance > 0 ? distance : 1;
}

double scott_bandwidth(const Matrix& X) {
  return std::pow(X.rows, -1.0 / (X.cols + 4));
}

double silverman_bandwidth(const Matrix& X) {
  return std::pow(X.rows * (X.cols + 2.0) / 4, -1.0 / (X.cols + 4));
}

double textbook_bandwidth(const Matrix& X) {
  if (X.rows < 2) return 0;
  const Point variances = column_variances(X);
  const double variance = std::accumulate(variances.begin(), variances.end(), 0.0) / X.cols;
  return 1.06 * std::sqrt(variance * X.rows / (X.rows - 1)) * std::pow(X.rows, -0.2);
}

}  // namespace cp::inline cluster
