#pragma once

#include <span>

#include "anomaly/scorer.hpp"

namespace cp::inline anomaly {

/// A mean and a covariance. It scores a row by minus its squared Mahalanobis distance.
struct Scatter final : Scorer {
  Scatter() = default;
  Scatter(Point location, Matrix covariance);

  /// Squared. A singular covariance ignores the directions in which it is flat.
  Run distances(const Matrix& X, std::vector<double>& squares) const;
  Run score(const Matrix& X, std::vector<double>& scores) const override;

  Point location;
  Matrix covariance;
  /// W with WᵀW the inverse of the covariance, or else its pseudo-inverse.
  Matrix whitener;
  /// Minus infinity if the covariance is singular.
  double log_determinant = 0;

 private:
  void measure(const Matrix& X, int begin, int end, double* squares) const;
};

/// The scatter of some rows about `location`, or about their mean if that is empty.
Run scatter_of(const Matrix& X, std::span<const int> rows, Point location, Scatter& scatter);

}  // namespace cp::inline anomaly
