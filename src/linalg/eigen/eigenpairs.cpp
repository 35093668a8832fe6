#include "linalg/eigen/eigenpairs.hpp"

#include <Eigen/Eigenvalues>

namespace cp::inline linalg {

Eigenpairs symmetric_eigenpairs(const Matrix& A) {
  const int n = A.rows;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
      Eigen::MatrixXd::Map(A.data.data(), n, n).eval());
  Eigenpairs pairs{std::vector<double>(n), Matrix(n, n)};
  for (int i = 0; i < n; ++i) {
    pairs.values[i] = solver.eigenvalues()[n - 1 - i];
    pairs.vectors.set_row(i, solver.eigenvectors().col(n - 1 - i).data());
  }
  return pairs;
}

}  // namespace cp::inline linalg
