#pragma once

#include <vector>

#include "core/pace.hpp"
#include "core/run.hpp"
#include "spatial/metric.hpp"
#include "spatial/search/kd_tree.hpp"

// Exact neighbour searches, for any metric. Of equally distant rows, the lower comes first.
namespace cp::inline spatial {

struct Neighbour {
  double distance = 0;
  int row = 0;

  bool operator<(const Neighbour& other) const {
    return distance < other.distance || (distance == other.distance && row < other.row);
  }
};

/// The k nearest rows of each query, nearest first.
struct NeighbourTable {
  /// A row a query, and k columns.
  Matrix distances;
  /// Laid out as `distances`.
  std::vector<int> rows;

  int row(int query, int rank) const { return rows[query * distances.cols + rank]; }
};

/// Makes room for the answers a part at a time, because clearing a large table takes long.
Run resize_table(int queries, int k, NeighbourTable& table);

/// A k-d tree over `metric.embed(X)`. Queries and answers are in the user's terms: rows as they
/// were given, true distances, and row numbers of `X`. `k` is from 1 to the number of candidates.
/// With a precomputed metric, a query is its distances to all the rows.
class NeighbourIndex {
 public:
  /// Only a pile holds more points.
  static constexpr int kLargestLeaf = 64;

  NeighbourIndex() = default;
  /// Builds it without a pause.
  explicit NeighbourIndex(const Matrix& X, const Metric& metric = {});
  /// Leaves grow with the columns, from `KdTree::kUsualLeafSize` up to `largest_leaf`.
  Run build(const Matrix& X, Metric metric = {}, int largest_leaf = kLargestLeaf);

  const KdTree& tree() const { return tree_; }
  const Metric& metric() const { return metric_; }
  /// The lowest row of `X` under a node of the tree.
  int lowest_row(int node) const { return lowest_rows_[node]; }

  /// Nearest first.
  std::vector<Neighbour> nearest(const double* query, int k) const;
  /// Nearest first. The edge is included.
  std::vector<Neighbour> within(const double* query, double radius) const;
  /// How many rows `within` would give, which is often far quicker to find.
  int count_within(const double* query, double radius) const;

  Run nearest_to_each(const Matrix& queries, int k, NeighbourTable& table) const;
  /// The neighbours of every row of `X`, among the other rows.
  Run all_nearest(int k, NeighbourTable& table) const;
  /// For every row of `X`, the distance to its k-th nearest row, itself counting as the first.
  /// Needs no table, so memory stays linear for any k.
  Run kth_distances(int k, std::vector<double>& distances) const;
  Run kth_reduced_distances(int k, std::vector<double>& distances) const;

  /// Calls `visit(begin, end)` on runs of `tree().points()` that make up all within the radius of
  /// an *embedded* query, nearer runs first, until it returns false. Returns whether it saw all.
  template <class Visit>
  bool visit_within(const double* query, const Radius& radius, Visit&& visit, Pace& pace) const {
    return walk(0, query, radius, visit, pace);
  }
  template <class Visit>
  bool visit_within(const double* query, const Radius& radius, Visit&& visit) const {
    Pace unused;
    return walk(0, query, radius, visit, unused);
  }

 private:
  template <class Visit>
  bool walk(int node, const double* query, const Radius& radius, Visit& visit, Pace& pace) const {
    const int columns = tree_.points().cols;
    const auto [begin, end, left] = tree_.nodes()[node];
    if (left == 0 && !tree_.is_pile(node)) {
      pace.add(end - begin, columns);
      for (int i = begin; i < end; ++i) {
        if (radius.holds(query, tree_.points().row(i), columns) && !visit(i, i + 1)) return false;
      }
      return true;
    }
    pace.add(4, columns);
    if (left == 0) return !radius.holds(query, tree_.low(node), columns) || visit(begin, end);
    if (metric_.reduced_span(query, tree_.low(node), tree_.high(node), columns) <= radius.inner()) {
      return visit(begin, end);
    }
    const double gaps[] = {
        metric_.reduced_gap(query, tree_.low(left), tree_.high(left), columns),
        metric_.reduced_gap(query, tree_.low(left + 1), tree_.high(left + 1), columns)};
    const int nearer = gaps[1] < gaps[0] ? 1 : 0;
    for (const int side : {nearer, 1 - nearer}) {
      if (gaps[side] > radius.outer()) break;
      if (!walk(left + side, query, radius, visit, pace)) return false;
    }
    return true;
  }

  Matrix embedded(const double* query) const;

  Metric metric_;
  int columns_ = 0;
  KdTree tree_;
  std::vector<int> lowest_rows_;
};

}  // namespace cp::inline spatial
