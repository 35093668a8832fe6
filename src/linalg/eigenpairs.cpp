#include "linalg/eigenpairs.hpp"

#include <Eigen/Eigenvalues>

#include "linalg/tridiagonal.hpp"

// Eigen solves the tridiagonal problem. Its own reduction to that form would bring its blocked
// matrix products along, 20 KB gzipped.
namespace cp {

Eigenpairs symmetric_eigenpairs(Matrix A) {
  const int n = A.rows;
  const double scale = scale_to_unit(A);
  Eigen::VectorXd diagonal(n);
  Eigen::VectorXd subdiagonal(n - 1);
  for (int j = 0; j < n; ++j) mirror_column(A, j, diagonal.data(), subdiagonal.data());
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
