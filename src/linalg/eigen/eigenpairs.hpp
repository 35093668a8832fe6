#pragma once

#include <vector>

#include "core/matrix.hpp"

namespace cp::inline linalg {

struct Eigenpairs {
  std::vector<double> values;
  /// Orthonormal, a row for each value. Their signs are arbitrary.
  Matrix vectors;
};

/// All eigenpairs of a finite symmetric matrix, largest value first, in O(n³).
Eigenpairs symmetric_eigenpairs(const Matrix& A);

}  // namespace cp::inline linalg
