#pragma once

#include <vector>

#include "core/matrix.hpp"

// PCA as a model of the data (Tipping and Bishop 1999): a Gaussian with its own variance along each
// kept axis, and one variance, that of the noise, in every other direction.
namespace cp::inline reduce {

struct ProbabilisticPca {
  Point mean;
  /// Orthonormal, a row an axis.
  Matrix axes;
  /// Along each axis.
  std::vector<double> variances;
  double noise_variance = 0;

  /// Whether some direction has no variance but rounding error.
  bool is_singular() const;
  /// The covariance to a power: 1 for itself, and -1 for the precision unless it is singular.
  Matrix covariance_power(double power) const;
  /// Of each row. All are minus infinity if it is singular.
  std::vector<double> log_densities(const Matrix& X) const;
};

/// The number of axes with the greatest evidence, by Laplace's approximation (Minka 2000), from 1
/// to one less than all. `variances` are those along all the principal axes of `rows` rows.
int likeliest_axis_count(const std::vector<double>& variances, int rows);

}  // namespace cp::inline reduce
