#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "linalg/dense.hpp"
#include "linalg/eigen/smallest_eigenpairs.hpp"
#include "linalg/vectors.hpp"
#include "matrices.hpp"

namespace cp {
namespace {

SymmetricOperator operator_of(const Matrix& A) {
  return {A.rows, [&A](const double* x, double* y) {
            for (int i = 0; i < A.rows; ++i) y[i] = dot(A.row(i), x, A.cols);
          }};
}

SymmetricOperator operator_of(const SparseMatrix& A) {
  return {A.size(), [&A](const double* x, double* y) { A.multiply(x, y); }};
}

void check_eigenpairs(const SymmetricOperator& A, const Eigenpairs& pairs, double tolerance) {
  std::vector<double> image(A.size);
  for (int i = 0; i < pairs.vectors.rows; ++i) {
    A.multiply(pairs.vectors.row(i), image.data());
    add_scaled(image.data(), -pairs.values[i], pairs.vectors.row(i), A.size);
    CHECK(normalise(image.data(), A.size) < tolerance);
    for (int j = 0; j <= i; ++j) {
      const double product = dot(pairs.vectors.row(i), pairs.vectors.row(j), A.size);
      CHECK(std::abs(product - (i == j ? 1 : 0)) < 1e-10);
    }
  }
}

/// The Laplacian of separate rings. Each has the eigenvalues 2 - 2 cos(2 pi j / length).
SparseMatrix rings(int copies, int length) {
  SparseMatrix A;
  for (int i = 0; i < copies * length; ++i) {
    const int first = i - i % length;
    A.append(i, 2);
    A.append(first + (i + 1) % length, -1);
    A.append(first + (i + length - 1) % length, -1);
    A.end_row();
  }
  return A;
}

}  // namespace

TEST_CASE("dense eigenpairs satisfy their definition, largest first") {
  for (const int n : {1, 2, 3, 17}) {
    for (const int rank : {0, 1, n}) {
      const Matrix A = gram(normal_cloud(rank, n, 1));
      const Eigenpairs pairs = symmetric_eigenpairs(A);
      check_eigenpairs(operator_of(A), pairs, 1e-12);
      for (int i = 1; i < n; ++i) CHECK(pairs.values[i - 1] >= pairs.values[i]);
    }
  }
}

TEST_CASE("the inverse Cholesky factor inverts, and refuses a singular matrix") {
  const Matrix A = gram(normal_cloud(20, 11, 1));
  const Matrix inverse = gram(inverse_cholesky(A).value_or(Matrix(11, 11)));
  for (int i = 0; i < 11; ++i) {
    for (int j = 0; j < 11; ++j) {
      CHECK(std::abs(dot(A.row(i), inverse.row(j), 11) - (i == j ? 1 : 0)) < 1e-12);
    }
  }
  CHECK_FALSE(inverse_cholesky(Matrix(2, 2, {1, 3, 3, 9})).has_value());
}

TEST_CASE("Lanczos equals the dense solver, at any rank and for any count") {
  for (const int rank : {0, 3, 60}) {
    const Matrix A = gram(normal_cloud(rank, 60, 1));
    const Eigenpairs all = symmetric_eigenpairs(A);
    for (const int wanted : {1, 5, 60}) {
      LanczosResult found;
      largest_eigenpairs(operator_of(A), {.count = wanted}, found).finish();
      CHECK(found.converged);
      REQUIRE(found.pairs.vectors.rows == wanted);
      check_eigenpairs(operator_of(A), found.pairs, 1e-7);
      for (int i = 0; i < wanted; ++i)
        CHECK(std::abs(found.pairs.values[i] - all.values[i]) < 1e-9);
    }
  }
}

TEST_CASE("every copy of a repeated eigenvalue is found, with or without a factorisation") {
  constexpr int kLength = 70;
  const SparseMatrix A = rings(2, kLength);
  Pieces pieces;
  find_pieces(A, pieces).finish();
  CHECK(pieces.starts == std::vector{0, kLength, 2 * kLength});
  for (const double max_bytes : {0.0, 1e6}) {
    LanczosResult found;
    smallest_eigenpairs(A, pieces.order, max_bytes, {.count = 7}, found).finish();
    CHECK(found.converged);
    check_eigenpairs(operator_of(A), found.pairs, 1e-8);
    for (int i = 0; i < 7; ++i) {
      const int waves = (i + 2) / 4;
      const double expected = 2 - 2 * std::cos(2 * std::numbers::pi * waves / kLength);
      CHECK(std::abs(found.pairs.values[i] - expected) < 1e-11);
    }
  }
}

TEST_CASE("a search that runs out of products says so") {
  const SparseMatrix A = rings(1, 400);
  LanczosResult found;
  largest_eigenpairs(operator_of(A), {.count = 3, .max_products = 10}, found).finish();
  CHECK_FALSE(found.converged);
  CHECK(found.pairs.vectors.rows == 3);
}

}  // namespace cp
