#pragma once

#include <vector>

#include "core/matrix.hpp"

namespace cp {

/// A copy of the rows from `first` up to, but not including, `last`.
inline Matrix rows_between(const Matrix& X, int first, int last) {
  return {last - first, X.cols, std::vector(X.row(first), X.row(last))};
}

}  // namespace cp
