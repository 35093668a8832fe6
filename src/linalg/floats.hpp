#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

// Four float32 at a time, for work that needs few digits. As in linalg/simd.hpp, they take the
// usual operators, and every processor gives the same bits.
namespace cp::inline linalg::floats {

inline constexpr int kLanes = 4;
using Quad = float __attribute__((vector_size(16)));
using Integers = std::int32_t __attribute__((vector_size(16)));

inline Quad splat(float x) {
  return Quad{x, x, x, x};
}

inline Quad load(const float* from) {
  Quad quad;
  std::memcpy(&quad, from, sizeof quad);
  return quad;
}

inline Integers load(const int* from) {
  Integers integers;
  std::memcpy(&integers, from, sizeof integers);
  return integers;
}

inline void store(float* to, Quad quad) {
  std::memcpy(to, &quad, sizeof quad);
}

inline float sum(Quad a) {
  return (a[0] + a[2]) + (a[1] + a[3]);
}

// In this operand order the two choices are single instructions (pmax and pmin).
inline Quad clamp(Quad x, Quad low, Quad high) {
  const Quad raised = x < low ? low : x;
  return high < raised ? high : raised;
}

/// Within 0.002, for x that is not negative. It is -127 at 0, and 128 at infinity.
inline Quad rough_log2(Quad x) {
  const auto bits = std::bit_cast<Integers>(x);
  // The bits as a number are the logarithm's chords between powers of 2. A cubic bends them.
  const Quad part = std::bit_cast<Quad>((bits & 0x007FFFFF) | 0x3F800000) - 1.0F;
  const Quad chord = __builtin_convertvector(bits, Quad) * 0x1p-23F - 127.0F;
  return chord + (part - part * part) * (0.42286F - 0.15639F * part);
}

/// Within 0.02%, for x from -126 to 126.
inline Quad rough_exp2(Quad x) {
  // Adding this rounds to a whole number, and leaves it in the low bits.
  constexpr float kRounder = 0x1.8p23F;
  const Quad rounded = x + kRounder;
  const Quad r = x - (rounded - kRounder);
  const Quad series = 1.0F + r * (0.693283F + r * (0.242211F + r * 0.055009F));
  using Bits = std::uint32_t __attribute__((vector_size(16)));
  return std::bit_cast<Quad>(std::bit_cast<Bits>(series) + (std::bit_cast<Bits>(rounded) << 23U));
}

}  // namespace cp::inline linalg::floats
