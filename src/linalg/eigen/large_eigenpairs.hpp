#pragma once

#include "core/run.hpp"
#include "linalg/eigen/eigenpairs.hpp"

namespace cp::inline linalg {

/// `symmetric_eigenpairs` for a matrix so large that the work needs checkpoints: Householder's
/// reduction, then QR steps with Wilkinson's shift (Golub and Van Loan, section 8.3).
Run all_eigenpairs(Matrix A, Eigenpairs& pairs);

/// The same with all values, but only the first `wanted` vectors. It keeps the rotations of the QR
/// steps, in about four times the memory of `A`, and applies them to those vectors alone.
Run leading_eigenpairs(Matrix A, int wanted, Eigenpairs& pairs);

}  // namespace cp::inline linalg
