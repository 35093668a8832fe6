#include <doctest/doctest.h>

#include <cmath>

#include "core/rows_between.hpp"
#include "linalg/dense.hpp"
#include "linalg/eigen/large_eigenpairs.hpp"
#include "linalg/products.hpp"
#include "matrices.hpp"
#include "reduce/linear/pca.hpp"

namespace cp {
namespace {

Matrix noise(int rows, int columns) {
  return normal_cloud(rows, columns, rows + columns);
}

Matrix plain_product(const Matrix& A, const Matrix& B) {
  Matrix product(A.rows, B.cols);
  for (int i = 0; i < A.rows; ++i) {
    for (int j = 0; j < B.cols; ++j) {
      for (int k = 0; k < A.cols; ++k) product(i, j) += A(i, k) * B(k, j);
    }
  }
  return product;
}

double largest_difference(const Matrix& A, const Matrix& B) {
  REQUIRE(A.rows == B.rows);
  REQUIRE(A.cols == B.cols);
  double largest = 0;
  for (int i = 0; i < count(A.data); ++i) {
    const double difference = std::abs(A.data[i] - B.data[i]);
    if (!(difference <= largest)) largest = difference;
  }
  return largest;
}

PcaResult fitted(const Matrix& X, const PcaOptions& options) {
  RandomState random(0);
  PcaResult result;
  pca(X, options, random, result).finish();
  return result;
}

TEST_CASE("linear: blocked products equal the plain ones at every edge") {
  for (const int rows : {1, 2, 7, 216, 437}) {
    for (const int columns : {1, 3, 8, 19}) {
      const Matrix X = noise(rows, columns);
      const Point origin = X.point(0);
      const Matrix C = shifted(X, origin);
      const Matrix axes = noise(4, columns);
      const Matrix weights = noise(5, rows);
      Matrix product;
      scatter_matrix(X, origin, product).finish();
      CHECK(largest_difference(product, plain_product(transposed(C), C)) < 1e-10);
      Matrix image(1, columns);
      double trace = 0;
      scatter_times(X, origin, axes.row(0), image.row(0), &trace);
      const Matrix first(1, columns, axes.point(0));
      CHECK(largest_difference(image, plain_product(first, product)) < 1e-10);
      for (int j = 0; j < columns; ++j) trace -= product(j, j);
      CHECK(std::abs(trace) < 1e-10);
      project_rows(X, origin, axes, product).finish();
      CHECK(largest_difference(product, plain_product(C, transposed(axes))) < 1e-10);
      combine_rows(weights, X, origin, product).finish();
      CHECK(largest_difference(product, plain_product(weights, C)) < 1e-10);
      combine_rows_by_columns(transposed(weights), C, product).finish();
      CHECK(largest_difference(product, plain_product(weights, C)) < 1e-10);
      project_rows(X, origin, first, product).finish();
      CHECK(largest_difference(product, plain_product(C, transposed(first))) < 1e-10);
    }
  }
}

TEST_CASE("linear: all eigenpairs rebuild their matrix, of any rank") {
  for (const int rank : {0, 1, 5, 40}) {
    const Matrix A = gram(noise(rank, 20));
    Eigenpairs pairs;
    all_eigenpairs(A, pairs).finish();
    Matrix values(20, 20);
    for (int i = 0; i < 20; ++i) values(i, i) = pairs.values[i];
    const Matrix rebuilt =
        plain_product(transposed(pairs.vectors), plain_product(values, pairs.vectors));
    CHECK(largest_difference(rebuilt, A) < 1e-11);
    for (int i = 1; i < 20; ++i) CHECK(pairs.values[i] <= pairs.values[i - 1]);
    Eigenpairs leading;
    leading_eigenpairs(A, 3, leading).finish();
    CHECK(leading.values == pairs.values);
    const Matrix scaled = plain_product(rows_between(values, 0, 3), pairs.vectors);
    CHECK(largest_difference(plain_product(leading.vectors, A), scaled) < 1e-11);
  }
}

TEST_CASE("linear: PCA of a tilted cross") {
  const Matrix X(4, 2, {7, 9, -5, -7, -3, 4, 5, -2});
  const PcaResult result = fitted(X, {.n_components = 1});
  CHECK(result.mean == Point{1, 1});
  CHECK(largest_difference(result.components, Matrix(1, 2, {0.6, 0.8})) < 1e-14);
  CHECK(result.share(0) == doctest::Approx(0.8));
  CHECK(result.noise_variance == doctest::Approx(50. / 3));
  std::vector<double> errors;
  reconstruction_errors(X, result.mean, result.components, errors).finish();
  CHECK(largest_difference(Matrix(4, 1, errors), Matrix(4, 1, {0, 0, 25, 25})) < 1e-12);
}

TEST_CASE("linear: every solver finds the same axes, in tall and in wide data") {
  for (const auto& [rows, columns] : {std::pair(130, 110), std::pair(20, 50)}) {
    const Matrix X = plain_product(noise(rows, 4), noise(4, columns));
    const Matrix all = fitted(X, {.n_components = std::min(rows, columns)}).components;
    const Matrix products = plain_product(all, transposed(all));
    for (int i = 0; i < all.rows; ++i) CHECK(products(i, i) == doctest::Approx(1));
    for (const auto solver : {PcaOptions::Solver::exact, PcaOptions::Solver::randomised}) {
      const Matrix two = fitted(X, {.solver = solver}).components;
      CHECK(largest_difference(two, take_rows(all, std::vector{0, 1})) < 1e-9);
    }
  }
}

}  // namespace
}  // namespace cp
