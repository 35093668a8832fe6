#pragma once

#include <algorithm>
#include <type_traits>

#include "linalg/simd.hpp"

// Euclidean kernels. They subtract before they square, so a large offset costs no precision.
namespace cp::inline spatial {

inline double squared_distance(const double* a, const double* b, int columns) {
  simd::Pair even{};
  simd::Pair odd{};
  int j = 0;
  for (; j + 4 <= columns; j += 4) {
    const simd::Pair first = simd::load(a + j) - simd::load(b + j);
    const simd::Pair second = simd::load(a + j + 2) - simd::load(b + j + 2);
    even += first * first;
    odd += second * second;
  }
  double total = columns >= 4 ? simd::sum(even + odd) : 0;
  for (; j < columns; ++j) total += (a[j] - b[j]) * (a[j] - b[j]);
  return total;
}

/// The same from `x` to `a` and to `b`, a lane each.
inline simd::Pair squared_distances(const double* x, const double* a, const double* b,
                                    int columns) {
  if (columns != 2)
    return simd::Pair{squared_distance(x, a, columns), squared_distance(x, b, columns)};
  simd::Pair first = simd::load(x) - simd::load(a);
  simd::Pair second = simd::load(x) - simd::load(b);
  first *= first;
  second *= second;
  return __builtin_shufflevector(first, second, 0, 2) +
         __builtin_shufflevector(first, second, 1, 3);
}

/// Calls `kernel(columns)`, with a compile-time constant for the plane, so that its loops unroll.
template <class Kernel>
decltype(auto) with_columns(int columns, Kernel&& kernel) {
  if (columns == 2) return kernel(std::integral_constant<int, 2>{});
  return kernel(columns);
}

}  // namespace cp::inline spatial
