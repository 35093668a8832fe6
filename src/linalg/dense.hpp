#pragma once

#include <optional>

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp::inline linalg {

/// The lower-triangular W with WᵀW = A⁻¹, which is the inverse of A's Cholesky factor. Nothing if
/// A is not positive definite by more than rounding error. Reads the lower triangle.
std::optional<Matrix> inverse_cholesky(const Matrix& A);

/// AᵀA.
Matrix gram(const Matrix& A);

Matrix transposed(const Matrix& A);

/// `A` with `row` added to each of its rows.
Matrix plus_row(Matrix A, const Point& row);

/// Copies of `row` end to end, so that one loop in SIMD can cover many short rows.
Point repeated(const Point& row);

/// A matrix of zeros that may be so large that clearing it needs checkpoints.
Run make_zeros(int rows, int columns, Matrix& A);

}  // namespace cp::inline linalg
