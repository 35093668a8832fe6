#pragma once

#include "core/matrix.hpp"
#include "core/run.hpp"

// Blocked products with C, which is `X` less `origin` in every row (an empty origin is zero). C is
// formed a block at a time, so there is no copy of X, and a large offset costs no precision.
namespace cp::inline linalg {

/// CᵀC.
Run scatter_matrix(const Matrix& X, const Point& origin, Matrix& product);
/// Sets y to CᵀCx, in one pass over X. Unless it is null, `trace` gains that of CᵀC.
void scatter_times(const Matrix& X, const Point& origin, const double* x, double* y, double* trace);
/// C · axesᵀ: the coordinates of each row along each of `axes`.
Run project_rows(const Matrix& X, const Point& origin, const Matrix& axes, Matrix& product);
/// weights · C: a weighted sum of the rows for each row of `weights`.
Run combine_rows(const Matrix& weights, const Matrix& X, const Point& origin, Matrix& product);
/// weightsᵀ · X: the same for each column of `weights`.
Run combine_rows_by_columns(const Matrix& weights, const Matrix& X, Matrix& product);

// The same without checkpoints.
Matrix projected(const Matrix& X, const Point& origin, const Matrix& axes);
Matrix multiplied(const Matrix& A, const Matrix& B);

}  // namespace cp::inline linalg
