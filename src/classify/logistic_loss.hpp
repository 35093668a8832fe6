#pragma once

#include "classify/logistic.hpp"

namespace cp::inline classify {

/// The objective of logistic regression and its derivatives. A point of its space has a row for
/// each column of scores, and a column for each column of the design.
class LogisticLoss {
 public:
  /// `penalties` has the weight of each column's square.
  LogisticLoss(Matrix design, const std::vector<int>& classes, std::vector<double> weights,
               Point penalties);

  /// Moves to `place`, where the derivatives are then taken.
  Run evaluate(const Matrix& place, double& value);
  Run gradient(const Matrix& place, Matrix& slopes) const;
  Run hessian_times(const Matrix& direction, Matrix& product) const;
  /// How the gradient changes, to first order, as each row grows by a share of itself.
  Run drift(const Matrix& place, const std::vector<double>& growth, Matrix& change) const;
  /// The chance that a row is given of the other classes, or 0 if it has no weight.
  double error(int row) const;
  /// Factorises the preconditioner.
  Run approximate_hessian();
  /// Roughly the inverse of the Hessian, times `slopes`.
  Matrix preconditioned(const Matrix& slopes) const;

 private:
  /// The derivatives by each score, and how they change along `direction`.
  Matrix score_slopes() const;
  Run slope_changes(const Matrix& direction, Matrix& changes) const;
  Run pull_back(const Matrix& by_score, const Matrix& place, Matrix& by_column) const;
  /// The rows of the design, scaled so that their squares add up to the block of class `k`.
  Matrix curved_rows(int k) const;

  Matrix design_;
  const std::vector<int>& classes_;
  std::vector<double> weights_;
  Point penalties_;
  Matrix probabilities_;
  /// For each class, W with WᵀW the inverse of its block; or one row, the inverse of its diagonal.
  std::vector<Matrix> blocks_;
};

}  // namespace cp::inline classify
