#pragma once

#include <vector>

#include "cluster/kernel/gaussian_series.hpp"
#include "cluster/kernel/kernel.hpp"
#include "core/pace.hpp"
#include "spatial/metric.hpp"
#include "spatial/search/weighted_tree.hpp"

namespace cp::inline cluster {

/// Adds up the weighted kernels of all points at one place after another.
///
/// A k-d tree leaves out what lies beyond a compact kernel. Endless kernels are summed relative to
/// that of the nearest point, so they do not underflow however far away the place is, and what is
/// left out adds less than 1e-10 of the sum. Cost: O(points within reach) a place, but a crowded
/// node that has a `GaussianSeries` counts as one.
class KernelSums {
 public:
  /// `points` were built with this metric.
  KernelSums(WeightedTree points, Kernel kernel, double bandwidth, const Metric& metric = {});
  /// Builds the series, which only save time.
  Run prepare();

  double total_weight() const { return points_.node_weights[0]; }
  /// The logarithm of the sum of weight times `kernel_height`, at an embedded place. If `pull` is
  /// given, it receives the way from the place to the mean of the points under those weights.
  double log_sum(const double* place, double* pull = nullptr);
  const WeightedTree& points() const { return points_; }
  /// The points that the last sum took one by one, and those that it took from series.
  int summed_singly() const { return singly_; }
  int summed_in_series() const { return in_series_; }
  /// Whether enough work was done for a checkpoint.
  bool due() { return pace_.due(); }

 private:
  void descend(int node);
  bool out_of_reach(double reduced_gap) const;
  bool add_series(int node);
  void add_leaf(int node);
  void scale_to(double exponent);
  void compact_heights(int begin, int end);
  void endless_heights(int begin, int end);

  Metric metric_;
  WeightedTree points_;
  Kernel kernel_;
  double bandwidth_;
  /// An endless kernel's height is exp(-exponent), and the exponent is this times the distance, or
  /// for the Gaussian, times its square.
  double rate_;
  /// Points whose exponent exceeds the least by this much are negligible, all together.
  double negligible_;
  std::vector<GaussianSeries> series_;
  /// For each node, its place in `series_`, or -1.
  std::vector<int> series_of_node_;
  Pace pace_;

  // The sum in progress. `total_` and `pull_` are scaled by exp(least_exponent_).
  const double* place_ = nullptr;
  double* pull_ = nullptr;
  /// One a slot: first its distance, then its height, then that times its weight.
  std::vector<double> terms_;
  double total_ = 0;
  double least_exponent_ = 0;
  int singly_ = 0;
  int in_series_ = 0;
};

}  // namespace cp::inline cluster
