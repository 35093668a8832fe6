#pragma once

#include <cstdint>
#include <vector>

#include "core/matrix.hpp"
#include "core/random.hpp"
#include "core/run.hpp"

// Principal component analysis (Pearson 1901); see linalg/singular.hpp for the solvers and their
// cost. Each axis has its largest entry positive, as in scikit-learn. Axes of equal variance are
// any orthonormal basis of their span. Data without variance has shares of 0, not NaN.
namespace cp::inline reduce {

struct PcaOptions {
  /// From 1 to the smaller of the rows and the columns.
  int n_components = 2;
  /// If positive, replaces `n_components`: the fewest axes that keep more than this share.
  double variance_share = 0;
  /// If set, replaces `n_components` with `likeliest_axis_count`. There are no more columns than
  /// rows.
  bool likeliest = false;
  /// `automatic` is randomised where scikit-learn's is.
  enum class Solver : std::uint8_t { automatic, exact, randomised };
  Solver solver = Solver::automatic;
  int n_oversamples = 10;
  /// Negative chooses by the shape.
  int iterated_power = -1;
};

struct PcaResult {
  Point mean;
  /// Orthonormal, a row an axis.
  Matrix components;
  /// Along each axis, with n - 1 degrees of freedom. It goes on past the kept axes, if the solver
  /// found more.
  std::vector<double> variances;
  double total_variance = 0;
  /// The mean variance along the axes that were dropped.
  double noise_variance = 0;

  /// The share of the total that lies along an axis.
  double share(int axis) const { return total_variance > 0 ? variances[axis] / total_variance : 0; }
};

/// Only the randomised solver draws from `random`. For the coordinates, call
/// `project_rows(X, result.mean, result.components, ...)` of linalg/products.hpp.
Run pca(const Matrix& X, const PcaOptions& options, RandomState& random, PcaResult& result);

/// The squared distance from each row to its projection on the axes through `mean`.
Run reconstruction_errors(const Matrix& X, const Point& mean, const Matrix& components,
                          std::vector<double>& errors);

/// The mean of the values after the first `kept`, of `size` values that add up to `total`.
/// `leading` holds at least the kept ones.
double mean_of_rest(const std::vector<double>& leading, int kept, int size, double total);

}  // namespace cp::inline reduce
