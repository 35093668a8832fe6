#include "linalg/eigenpairs.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "linalg/vectors.hpp"

// Eigen solves the tridiagonal problem. Its own reduction to that form would bring its blocked
// matrix products along, 20 KB gzipped.
namespace cp {
namespace {

/// Entries below this, in a matrix whose largest is 1, have squares that lose precision.
constexpr double kNegligible = 1e-140;

/// Householder's reduction. Leaves the normal of each mirror to the right of the diagonal.
void tridiagonalise(Matrix& A, double* diagonal, double* subdiagonal) {
  std::vector<double> image(A.rows);
  for (int j = 0; j < A.rows; ++j) {
    diagonal[j] = A(j, j);
    const int rest = j + 1;
    const int size = A.rows - rest;
    if (size == 0) break;
    double* normal = A.row(j) + rest;
    const double length = std::sqrt(dot(normal, normal, size));
    subdiagonal[j] = -std::copysign(length, normal[0]);
    if (length < kNegligible) {
      std::fill_n(normal, size, 0);
      continue;
    }
    normal[0] -= subdiagonal[j];
    normalise(normal, size);
    for (int i = 0; i < size; ++i) image[i] = dot(A.row(rest + i) + rest, normal, size);
    add_scaled(image.data(), -dot(normal, image.data(), size), normal, size);
    for (int i = 0; i < size; ++i) {
      add_scaled(A.row(rest + i) + rest, -2 * normal[i], image.data(), size);
      add_scaled(A.row(rest + i) + rest, -2 * image[i], normal, size);
    }
  }
}

void reflect_back(const Matrix& mirrors, double* vector) {
  for (int rest = mirrors.rows - 1; rest > 0; --rest) {
    const double* normal = mirrors.row(rest - 1) + rest;
    const int size = mirrors.rows - rest;
    add_scaled(vector + rest, -2 * dot(normal, vector + rest, size), normal, size);
  }
}

}  // namespace

Eigenpairs symmetric_eigenpairs(Matrix A) {
  const int n = A.rows;
  double scale = 0;
  for (const double entry : A.data) scale = std::max(scale, std::abs(entry));
  if (scale > 0) {
    for (double& entry : A.data) entry /= scale;
  }

  Eigen::VectorXd diagonal(n);
  Eigen::VectorXd subdiagonal(n - 1);
  tridiagonalise(A, diagonal.data(), subdiagonal.data());
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(diagonal, subdiagonal);

  Eigenpairs pairs{std::vector<double>(n), Matrix(n, n)};
  for (int i = 0; i < n; ++i) {
    pairs.values[i] = scale * solver.eigenvalues()[n - 1 - i];
    pairs.vectors.set_row(i, solver.eigenvectors().col(n - 1 - i).data());
    reflect_back(A, pairs.vectors.row(i));
  }
  return pairs;
}

}  // namespace cp
