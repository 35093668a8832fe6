#pragma once

#include <memory>
#include <vector>

#include "cluster/kernel/mean_shift/climber.hpp"
#include "core/run.hpp"

// Mean shift (Fukunaga and Hostetler, 1975; Comaniciu and Meer, 2002).
//
// Cost: a flat window reads only the leaves of a k-d tree on its edge, about O(√n) a move in the
// plane, and windows that meet go on as one. A Gaussian window reads what lies within about eight
// bandwidths (see `KernelSums`). Memory is linear.
// Ties: modes are numbered from the densest, and of equally dense ones, the one with the greater
// coordinates comes first. A point as near to two modes joins the one with the lower number.
// Unlike scikit-learn, it also has a Gaussian window, and keeps binned seeds in float64.
namespace cp::inline cluster {

struct MeanShiftOptions {
  double bandwidth = 1;
  Window window = Window::flat;
  /// A window makes at most one move more than this, as in scikit-learn.
  int max_iter = 300;
  /// Otherwise, points beyond the bandwidth of every mode are noise.
  bool cluster_all = true;
};

struct MeanShiftResult {
  struct Round {
    double longest_move = 0;
    /// The seeds whose windows have not settled after it.
    int moving = 0;
  };

  /// Empty if no window held a point.
  Matrix modes;
  std::vector<int> labels;
  std::vector<Round> rounds;
  /// The number of distinct places at which windows stopped.
  int stops = 0;
  /// Retraces the way of any window.
  std::unique_ptr<Climber> climber;
};

/// `seeds` has a row or more, and the columns of `X`.
Run mean_shift(const Matrix& X, const Matrix& seeds, MeanShiftOptions options,
               MeanShiftResult& result);

/// The points of a grid with that spacing that are nearest to at least `min_points` rows.
Matrix binned_seeds(const Matrix& X, double spacing, int min_points);

/// Labels each row with its nearest mode, or as noise if that is farther than `reach`.
Run label_by_mode(const Matrix& X, const Matrix& modes, double reach, std::vector<int>& labels);

}  // namespace cp::inline cluster
