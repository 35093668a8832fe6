#pragma once

#include "core/matrix.hpp"

namespace cp::inline cluster {

/// An origin that takes a large offset out of each column, so that means keep their precision. It
/// is within a factor of two of every value, or else 0, so subtracting it rounds nothing
/// (Sterbenz's lemma) and distances that tie still do.
inline Point exact_origin(const Matrix& X) {
  const auto [low, high] = bounds_of(X);
  Point origin(X.cols);
  for (int j = 0; j < X.cols; ++j) {
    if (high[j] <= 2 * low[j]) origin[j] = low[j];
    if (low[j] >= 2 * high[j]) origin[j] = high[j];
  }
  return origin;
}

}  // namespace cp::inline cluster
