#pragma once

#include <vector>

#include "core/run.hpp"
#include "spatial/kd_tree.hpp"
#include "spatial/metric.hpp"

// Exact neighbour searches, for any metric. Of equally distant rows, the lower comes first.
namespace cp {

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

/// A k-d tree over `metric.embed(X)`. Queries and answers are in the user's terms: rows as they
/// were given, true distances, and row numbers of `X`. `k` is from 1 to the number of candidates.
class NeighbourIndex {
 public:
  explicit NeighbourIndex(const Matrix& X, const Metric& metric = {});

  const KdTree& tree() const { return tree_; }
  const Metric& metric() const { return metric_; }

  /// Nearest first.
  std::vector<Neighbour> nearest(const double* query, int k) const;
  /// Nearest first. The edge is included.
  std::vector<Neighbour> within(const double* query, double radius) const;

  Run nearest_to_each(const Matrix& queries, int k, NeighbourTable& table) const;
  /// The neighbours of every row of `X`, among the other rows.
  Run all_nearest(int k, NeighbourTable& table) const;
  /// For every row of `X`, the distance to its k-th nearest row, itself counting as the first.
  /// Needs no table, so memory stays linear for any k.
  Run kth_distances(int k, std::vector<double>& distances) const;

  /// Calls `visit(begin, end)` on runs of `tree().points()` that make up all within the radius of
  /// an *embedded* query, until it returns false. Returns whether it got through them all.
  template <class Visit>
  bool visit_within(const double* query, const Radius& radius, Visit&& visit, int node = 0) const {
    const int columns = tree_.points().cols;
    const auto [begin, end, left] = tree_.nodes()[node];
    const double* low = tree_.low(node);
    const double* high = tree_.high(node);
    if (metric_.reduced_gap(query, low, high, columns) > radius.outer()) return true;
    if (metric_.reduced_span(query, low, high, columns) <= radius.inner()) return visit(begin, end);
    if (left != 0) {
      return visit_within(query, radius, visit, left) &&
             visit_within(query, radius, visit, left + 1);
    }
    if (tree_.is_pile(node)) return !radius.holds(query, low, columns) || visit(begin, end);
    for (int i = begin; i < end; ++i) {
      if (radius.holds(query, tree_.points().row(i), columns) && !visit(i, i + 1)) return false;
    }
    return true;
  }

 private:
  Matrix embedded(const double* query) const;

  Metric metric_;
  int columns_;
  KdTree tree_;
};

}  // namespace cp
