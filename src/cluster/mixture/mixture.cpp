#include "cluster/mixture/mixture.hpp"

#include <cmath>
#include <numeric>

#include "linalg/dense.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline cluster {

Matrix as_square(const Matrix& A) {
  if (A.rows == A.cols) return A;
  Matrix square(A.cols, A.cols);
  for (int j = 0; j < A.cols; ++j) square(j, j) = A.data[j];
  return square;
}

Matrix inverse_from(const Matrix& whitener) {
  if (whitener.rows > 1) return gram(whitener);
  Matrix inverse = whitener;
  for (double& entry : inverse.data) entry *= entry;
  return inverse;
}

void pool_covariances(Mixture& mixture, CovarianceType type,
                      const std::vector<double>& proportions) {
  if (type == CovarianceType::tied) {
    const double total = std::accumulate(proportions.begin(), proportions.end(), 0.0);
    Matrix pooled(mixture[0].covariance.rows, mixture[0].covariance.cols);
    for (int c = 0; c < count(mixture); ++c) {
      add_scaled(pooled.row(0), proportions[c] / total, mixture[c].covariance.row(0),
                 count(pooled.data));
    }
    for (Component& component : mixture) component.covariance = pooled;
  } else if (type == CovarianceType::spherical) {
    for (Component& component : mixture) {
      std::vector<double>& variances = component.covariance.data;
      const double mean =
          std::accumulate(variances.begin(), variances.end(), 0.0) / count(variances);
      for (double& variance : variances) variance = mean;
    }
  }
}

bool whiten(Component& component) {
  if (component.covariance.rows > 1) {
    component.whitener = inverse_cholesky(component.covariance).value_or(Matrix());
    return !component.whitener.empty();
  }
  component.whitener = component.covariance;
  for (double& entry : component.whitener.data) {
    if (!(entry > 0)) return false;
    entry = 1 / std::sqrt(entry);
  }
  return true;
}

double log_sharpness(const Component& component) {
  const Matrix& whitener = component.whitener;
  double total = 0;
  for (int j = 0; j < whitener.cols; ++j) {
    total += std::log(whitener.data[diagonal_place(whitener, j)]);
  }
  return total;
}

Criteria criteria_of(double log_likelihood, int rows, const Mixture& mixture, CovarianceType type) {
  const double k = count(mixture);
  const double d = count(mixture[0].mean);
  double each = d * (d + 1) / 2;
  if (type == CovarianceType::diag) each = d;
  if (type == CovarianceType::spherical) each = 1;
  const double parameters = k - 1 + k * d + (type == CovarianceType::tied ? 1 : k) * each;
  return {parameters * std::log(rows) - 2 * log_likelihood, 2 * parameters - 2 * log_likelihood};
}

}  // namespace cp::inline cluster
