#pragma once

#include "core/run.hpp"
#include "linalg/eigen/eigenpairs.hpp"

namespace cp::inline linalg {

/// `symmetric_eigenpairs` for a matrix so large that the work needs checkpoints: Householder's
/// reduction, then QR steps with Wilkinson's shift (Golub and Van Loan, section 8.3).
Run all_eigenpairs(Matrix A, Eigenpairs& pairs);

}  // namespace cp::inline linalg
