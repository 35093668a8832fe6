#pragma once

#include <memory>
#include <vector>

#include "cluster/centroid/kmeans/cluster_sums.hpp"
#include "core/run.hpp"

namespace cp::inline cluster {

/// Bounds are widened by more than rounding, so that a tie is always measured.
inline constexpr double kTieMargin = 1 + 1e-12;
/// The same for a running total, at each addition.
inline constexpr double kTravelMargin = 1 + 1e-15;

/// The assignment step of k-means: gives each point to its nearest centre, the first on a tie, and
/// keeps the clusters' sums in step. Every kind gives the same labels; they differ in the work that
/// they skip. Its points may be the rows of `X` reordered, with equal ones merged.
class Assigner {
 public:
  virtual ~Assigner() = default;

  /// Forgets all labels. Comes before the first `assign` of each start.
  virtual void restart(int clusters);
  Run assign(const Matrix& centres);

  /// Whether the last `assign` changed any label.
  bool changed() const { return changed_; }
  /// The point-to-centre distances that the last `assign` computed. Only Elkan's method counts.
  double distances() const { return distances_; }
  const ClusterSums& sums() const { return sums_; }
  /// Adds the sums up afresh, which clears the rounding left by points that came and went.
  void refresh_sums() { sums_ = ClusterSums(*points_, weights_, labels_, clusters_); }
  double inertia(const Matrix& centres) const {
    return inertia_of(*points_, weights_, labels_, centres);
  }
  /// A label for each row of `X`.
  virtual std::vector<int> row_labels() const { return labels_; }

 protected:
  Assigner(const Matrix& points, Weights weights) : points_(&points), weights_(weights) {}

  /// Calls `give` for every point whose label may have changed.
  virtual Run relabel(const Matrix& centres) = 0;
  void give(int point, int cluster) {
    if (labels_[point] != cluster) move(point, cluster);
  }

  const Matrix* points_;
  Weights weights_;
  /// -1 before the first `assign`.
  std::vector<int> labels_;
  double distances_ = 0;

 private:
  void move(int point, int cluster) {
    const double* x = points_->row(point);
    const double weight = weight_of(weights_, point);
    if (labels_[point] >= 0) sums_.remove(labels_[point], x, weight);
    sums_.add(cluster, x, weight);
    labels_[point] = cluster;
    changed_ = true;
  }

  ClusterSums sums_;
  int clusters_ = 0;
  bool changed_ = false;
};

// `X` and `weights` outlive the assigner.

/// Tries every centre for every point.
std::unique_ptr<Assigner> plain_assigner(const Matrix& X, Weights weights);
/// Walks a k-d tree, dropping the centres that cannot own any part of a box (Kanungo et al., 2002).
std::unique_ptr<Assigner> filtering_assigner(const Matrix& X, Weights weights);
/// Keeps one bound for each point: its centre's lead over the runner-up (Hamerly, 2010).
/// In many columns, it screens the centres before it measures any.
std::unique_ptr<Assigner> hamerly_assigner(const Matrix& X, Weights weights);
/// Keeps a bound for each point and centre, by the triangle inequality (Elkan, 2003).
std::unique_ptr<Assigner> elkan_assigner(const Matrix& X, Weights weights);
/// Whichever suits the shape of the problem.
std::unique_ptr<Assigner> fastest_assigner(const Matrix& X, Weights weights, int clusters);

}  // namespace cp::inline cluster
