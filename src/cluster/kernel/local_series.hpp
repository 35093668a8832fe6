#pragma once

#include <array>
#include <optional>
#include <vector>

#include "spatial/search/weighted_tree.hpp"

namespace cp::inline cluster {

/// The summed Gaussians of all points, as a Taylor series about one place. Reading it nearby costs
/// the same however many the points are. It is the counterpart of `GaussianSeries`, for when the
/// places crowd together rather than the points.
///
/// With a place at u and a point at v from the centre, in bandwidths, the point's kernel is
/// exp(-u²/2) exp(-v²/2) exp(u·v). The last factor is cut after degree p, which by Lagrange's
/// remainder leaves out at most exp(|u||v|) (|u||v|)^p / p! of it, and |v| times that of its slope.
class LocalSeries {
 public:
  static constexpr int kMostColumns = 3;
  /// It serves a cube around its centre with this side, in bandwidths.
  static constexpr double kSide = 0.5;
  using Vector = std::array<double, kMostColumns>;

  /// How many numbers it holds. Each point adds to all of them.
  static int size(int columns);

  LocalSeries(const WeightedTree& points, const Vector& centre, double bandwidth);

  /// As `KernelSums::log_sum`, and as accurate. Nothing where it cannot be.
  std::optional<double> log_sum(const double* place, double* pull) const;

 private:
  struct Batch;

  void gather(const WeightedTree& points, int node, Batch& batch);
  void add(Batch& batch);

  int columns_;
  Vector centre_;
  double bandwidth_;
  /// By the powers of the third column, then the second, then the first.
  std::vector<double> moments_;
  /// What the cut leaves out at most, over |u|^p, and what the distant points add at most.
  double remainder_ = 0;
  double distant_ = 0;
};

}  // namespace cp::inline cluster
