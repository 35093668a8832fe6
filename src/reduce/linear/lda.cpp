#include "reduce/linear/lda.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/dense.hpp"
#include "linalg/eigen/singular.hpp"
#include "linalg/products.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline reduce {
namespace {

struct Classes {
  std::vector<int> sizes;
  /// Relative to the first row of X, so that a large offset costs no precision.
  Matrix means;
  /// Each row less the mean of its class: exactly zero where the class is constant.
  Matrix residuals;
};

Classes split_by_class(const Matrix& X, std::span<const int> classes, int k) {
  Classes split{std::vector<int>(k), Matrix(k, X.cols), X};
  std::vector<int> first(k);
  for (int i = 0; i < X.rows; ++i) {
    const int c = classes[i];
    if (split.sizes[c]++ == 0) first[c] = i;
    add_scaled(split.residuals.row(i), -1, X.row(first[c]), X.cols);
    add_scaled(split.means.row(c), 1, split.residuals.row(i), X.cols);
  }
  for (int c = 0; c < k; ++c) {
    for (int j = 0; j < X.cols; ++j) split.means(c, j) /= split.sizes[c];
  }
  for (int i = 0; i < X.rows; ++i) {
    add_scaled(split.residuals.row(i), -1, split.means.row(classes[i]), X.cols);
  }
  for (int c = 0; c < k; ++c) {
    for (int j = 0; j < X.cols; ++j) split.means(c, j) += X(first[c], j) - X(0, j);
  }
  return split;
}

void scale_row(Matrix& A, int i, double factor) {
  for (int j = 0; j < A.cols; ++j) A(i, j) *= factor;
}

// Axes along which the residuals are uncorrelated and have variance 1. Columns are standardised
// first, so that `tol` does not depend on their units.
Run whitening_axes(Matrix residuals, double tol, Matrix& axes) {
  Point factors = column_variances(residuals);
  for (double& x : factors) x = x > 0 ? 1 / std::sqrt(x) : 1;
  co_yield Checkpoint{};
  for (int i = 0; i < residuals.rows; ++i) {
    for (int j = 0; j < residuals.cols; ++j) residuals(i, j) *= factors[j];
  }
  const Point zero;
  SingularPairs pairs;
  co_await singular_pairs(residuals, zero, std::min(residuals.rows, residuals.cols), pairs);
  axes = std::move(pairs.vectors);
  int rank = 0;
  for (; rank < axes.rows; ++rank) {
    const double deviation = std::sqrt(pairs.values[rank] / residuals.rows);
    if (deviation <= tol) break;
    for (int j = 0; j < axes.cols; ++j) axes(rank, j) *= factors[j] / deviation;
  }
  keep_rows(axes, rank);
}

}  // namespace

Run lda(const Matrix& X, std::span<const int> classes, const LdaOptions& options,
        LdaResult& result) {
  const int k = count(options.priors);
  const Point zero;
  Classes split = split_by_class(X, classes, k);
  const Point centre = multiplied(Matrix(1, k, options.priors), split.means).data;
  result.means = split.means;
  for (int c = 0; c < k; ++c) add_scaled(result.means.row(c), 1, X.row(0), X.cols);
  result.centre = centre;
  add_scaled(result.centre.data(), 1, X.row(0), X.cols);
  co_yield Checkpoint{};

  if (options.with_covariance) {
    Matrix weighted = split.residuals;
    for (int i = 0; i < X.rows; ++i) {
      scale_row(weighted, i, std::sqrt(options.priors[classes[i]] / split.sizes[classes[i]]));
    }
    co_await scatter_matrix(weighted, zero, result.covariance);
  }

  Matrix whitening;
  co_await whitening_axes(std::move(split.residuals), options.tol, whitening);
  if (whitening.empty()) co_return;

  Matrix between;
  co_await project_rows(split.means, centre, whitening, between);
  for (int c = 0; c < k; ++c) scale_row(between, c, std::sqrt(options.priors[c]));
  SingularPairs pairs;
  const int most = std::min(k - 1, between.cols);
  co_await singular_pairs(between, zero, most, pairs);
  int rank = 1;
  while (rank < most && pairs.values[rank] > options.tol * options.tol * pairs.values[0]) ++rank;
  keep_rows(pairs.vectors, rank);
  for (int a = 0; a < rank; ++a) {
    result.shares.push_back(pairs.total > 0 ? pairs.values[a] / pairs.total : 0);
  }
  co_await combine_rows(pairs.vectors, whitening, zero, result.axes);
  orient_rows(result.axes);
  co_await project_rows(split.means, centre, result.axes, result.places);
}

Matrix class_scores(const Matrix& coordinates, const Matrix& places,
                    std::span<const double> priors) {
  Point constants(places.rows);
  for (int c = 0; c < places.rows; ++c) {
    constants[c] = std::log(priors[c]) - dot(places.row(c), places.row(c), places.cols) / 2;
  }
  return plus_row(projected(coordinates, {}, places), constants);
}

}  // namespace cp::inline reduce
