#pragma once

#include "core/matrix.hpp"
#include "core/random.hpp"
#include "core/run.hpp"

// Random projections (Johnson and Lindenstrauss 1984; sparse ones after Achlioptas 2003, and Li,
// Hastie and Church 2006). The matrices are those that scikit-learn draws from the same seed.
namespace cp::inline reduce {

/// The dimensions that keep all squared distances among `rows` points within a share `eps`, by the
/// bound of Dasgupta and Gupta (1999), rounded down.
double safe_dimensions(double rows, double eps);

/// Each fills `components`, which comes zeroed and has a row for each new dimension.
Run draw_gaussian(RandomState& random, Matrix& components);
Run draw_sparse(double density, RandomState& random, Matrix& components);

/// X · componentsᵀ, in time that follows the nonzero entries if they are few.
Matrix apply_projection(const Matrix& X, const Matrix& components);
/// The Moore-Penrose inverse.
Run pseudo_inverse(const Matrix& A, Matrix& inverse);

}  // namespace cp::inline reduce
