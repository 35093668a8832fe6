#pragma once

#include "core/matrix.hpp"

// Householder's reduction of a symmetric matrix to tridiagonal form.
namespace cp::inline linalg {

/// Entries below this, in a matrix whose largest is 1, have squares that lose precision.
inline constexpr double kNegligibleEntry = 1e-140;

/// Divides `A` by its largest magnitude, unless that is zero, and returns it.
double scale_to_unit(Matrix& A);
/// Step j of the reduction, for each j in turn. Sets entry j of the two diagonals, and leaves the
/// normal of the mirror to the right of A's diagonal.
void mirror_column(Matrix& A, int j, double* diagonal, double* subdiagonal);
/// Turns an eigenvector of the tridiagonal matrix into one of the original.
void reflect_back(const Matrix& mirrors, double* vector);

}  // namespace cp::inline linalg
