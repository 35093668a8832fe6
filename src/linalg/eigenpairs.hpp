#pragma once

#include <vector>

#include "core/matrix.hpp"

namespace cp {

struct Eigenpairs {
  std::vector<double> values;
  /// Orthonormal, a row for each value. Their signs are arbitrary.
  Matrix vectors;
};

/// All eigenpairs of a finite symmetric matrix, largest value first, in O(n³).
Eigenpairs symmetric_eigenpairs(Matrix A);

}  // namespace cp
