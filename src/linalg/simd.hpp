#pragma once

#include <cstdint>
#include <cstring>

// Two doubles at a time, in the compiler's vector types, which become WebAssembly SIMD or the
// host's own. They take the usual operators, and `mask ? a : b` selects by lane.
namespace cp::inline linalg::simd {

using Pair = double __attribute__((vector_size(16)));
using Mask = decltype(Pair{} < Pair{});

inline Pair splat(double x) {
  return Pair{x, x};
}

inline Pair load(const double* from) {
  Pair pair;
  std::memcpy(&pair, from, sizeof pair);
  return pair;
}

inline void store(double* to, Pair pair) {
  std::memcpy(to, &pair, sizeof pair);
}
// In this operand order they are single instructions (pmin and pmax).
inline Pair min(Pair a, Pair b) {
  return b < a ? b : a;
}
inline Pair max(Pair a, Pair b) {
  return a < b ? b : a;
}
inline Pair abs(Pair a) {
  return __builtin_elementwise_abs(a);
}
inline Pair sqrt(Pair a) {
  return __builtin_elementwise_sqrt(a);
}
inline Pair swapped(Pair a) {
  return __builtin_shufflevector(a, a, 1, 0);
}
inline double sum(Pair a) {
  return a[0] + a[1];
}
inline bool any(Mask mask) {
  return __builtin_reduce_or(mask) != 0;
}

}  // namespace cp::inline linalg::simd
