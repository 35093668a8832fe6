#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/run.hpp"
#include "spatial/search/weighted_tree.hpp"

namespace cp::inline cluster {

/// The summed Gaussians of the points under one node, as a Taylor series about the middle of its
/// box, so that reading it costs the same however many they are (the fast Gauss transform of
/// Greengard and Strain, 1991, in the factored form of Yang, Duraiswami and Gumerov, 2003).
///
/// With a place at u and a point at v from the middle, in bandwidths, the point's kernel is
/// exp(-u²/2) exp(-v²/2) exp(u·v), and the last factor is expanded in each column.
class GaussianSeries {
 public:
  static constexpr int kMostColumns = 3;
  using Vector = std::array<double, kMostColumns>;

  /// Both parts lack the factor exp(-exponent).
  struct Sum {
    double exponent = 0;
    double total = 0;
    /// The sum of each kernel times the way from the place to its point.
    Vector pull{};
  };

  /// Whether a node is small enough for a series, and holds enough points to repay one.
  static bool suits(const KdTree& tree, int node, double bandwidth);

  Run build(const WeightedTree& points, int node, double bandwidth);

  /// Nothing if it cannot keep its error under `tolerance` times what the points would add from the
  /// part of the box that is nearest to the place.
  std::optional<Sum> sum_at(const double* place, double tolerance) const;

 private:
  void add_leaf(const WeightedTree& points, int leaf);

  int columns_ = 0;
  double bandwidth_ = 1;
  Vector middle_{};
  Vector half_side_{};
  /// A row for each power of the later columns, and in it each power of the first.
  Matrix moments_;
};

}  // namespace cp::inline cluster
