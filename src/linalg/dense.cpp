#include "linalg/dense.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/vectors.hpp"

namespace cp::inline linalg {

std::optional<Matrix> inverse_cholesky(const Matrix& A) {
  constexpr double kRounding = 1e-14;
  const int n = A.rows;
  Matrix factor(n, n);
  Matrix inverse(n, n);
  for (int i = 0; i < n; ++i) {
    double* row = factor.row(i);
    for (int j = 0; j < i; ++j) row[j] = (A(i, j) - dot(row, factor.row(j), j)) / factor(j, j);
    const double pivot = A(i, i) - dot(row, row, i);
    if (!(pivot > kRounding * A(i, i))) return std::nullopt;
    row[i] = std::sqrt(pivot);
    inverse(i, i) = 1 / row[i];
    for (int j = 0; j < i; ++j) add_scaled(inverse.row(i), -row[j] / row[i], inverse.row(j), j + 1);
  }
  return inverse;
}

Matrix gram(const Matrix& A) {
  Matrix product(A.cols, A.cols);
  for (int i = 0; i < A.rows; ++i) {
    for (int j = 0; j < A.cols; ++j) {
      if (A(i, j) != 0) add_scaled(product.row(j), A(i, j), A.row(i), A.cols);
    }
  }
  return product;
}

Matrix transposed(const Matrix& A) {
  Matrix flipped(A.cols, A.rows);
  for (int i = 0; i < A.rows; ++i) {
    for (int j = 0; j < A.cols; ++j) flipped(j, i) = A(i, j);
  }
  return flipped;
}

Matrix plus_row(Matrix A, const Point& row) {
  const Point run = repeated(row);
  for (int at = 0; at < count(A.data); at += count(run)) {
    add_scaled(&A.data[at], 1, run.data(), std::min(count(run), count(A.data) - at));
  }
  return A;
}

Point repeated(const Point& row) {
  constexpr int kLongRun = 256;
  Point run;
  while (!row.empty() && count(run) < kLongRun) run.insert(run.end(), row.begin(), row.end());
  return run;
}

Run make_zeros(int rows, int columns, Matrix& A) {
  constexpr std::size_t kPiece = 1 << 20;
  const std::size_t size = static_cast<std::size_t>(rows) * columns;
  if (size <= kPiece) {
    A = Matrix(rows, columns);
    co_return;
  }
  A = Matrix(0, columns);
  A.data.reserve(size);
  while (A.data.size() < size) {
    if (!A.data.empty()) co_yield Checkpoint{};
    A.data.resize(std::min(size, A.data.size() + kPiece));
  }
  A.rows = rows;
}

}  // namespace cp::inline linalg
