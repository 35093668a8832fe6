#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "core/matrix.hpp"

namespace cp::inline cluster {

inline constexpr double kLogTwoPi = 1.8378770664093454836;

enum class CovarianceType : std::uint8_t { full, tied, diag, spherical };

/// One Gaussian of a mixture. Its matrices are square for the full and tied types, and hold only
/// the diagonal, as one row, for the others.
struct Component {
  /// The sum of its responsibilities.
  double size = 0;
  double weight = 0;
  Point mean;
  Matrix covariance;
  /// Lower triangular; turns an offset from the mean into standard deviations.
  Matrix whitener;
  /// The logarithm of its weighted density at the mean.
  double log_peak = 0;

  auto fields() { return std::tie(size, weight, mean, covariance, whitener, log_peak); }
};

using Mixture = std::vector<Component>;

/// The rows of a component's matrices.
inline int covariance_rows(CovarianceType type, int columns) {
  return type == CovarianceType::full || type == CovarianceType::tied ? columns : 1;
}

/// The place of diagonal entry j in the data of a component's matrix.
inline int diagonal_place(const Matrix& A, int j) {
  return A.rows == 1 ? j : j * A.cols + j;
}

/// A component's matrix with its zeros written out.
Matrix as_square(const Matrix& A);

/// The inverse of the matrix that a whitener came from.
Matrix inverse_from(const Matrix& whitener);

/// Averages the covariances over the components (tied), in these proportions, or over the columns
/// (spherical).
void pool_covariances(Mixture& mixture, CovarianceType type,
                      const std::vector<double>& proportions);

/// Sets the whitener from the covariance, or says that it is not positive definite.
[[nodiscard]] bool whiten(Component& component);

/// The logarithm of the determinant of the whitener.
double log_sharpness(const Component& component);

/// The Bayesian and Akaike information criteria. Lower is better.
struct Criteria {
  double bic = 0;
  double aic = 0;
};

/// `log_likelihood` is the sum over the rows.
Criteria criteria_of(double log_likelihood, int rows, const Mixture& mixture, CovarianceType type);

}  // namespace cp::inline cluster
