#pragma once

#include <bit>
#include <cstdint>

#include "linalg/simd.hpp"

namespace cp::inline linalg::simd {

/// e to the x in each lane, with a relative error below 1e-15. Exactly 1 at 0, and 0 below -708,
/// where the result would be subnormal.
inline Pair exp(Pair x) {
  using Bits = std::uint64_t __attribute__((vector_size(16)));
  constexpr double kLog2E = 0x1.71547652b82fep0;
  // The first part ends in zero bits, so that its multiples are exact.
  constexpr double kLn2High = 0x1.62e42feep-1;
  constexpr double kLn2Low = 0x1.a39ef35793c76p-33;
  // Adding this rounds to a whole k, and leaves the biased exponent of 2^(k - 1) in the low bits.
  constexpr double kRounder = 0x1.8p52 + 1022;

  const Pair capped = min(x, splat(710));
  const Pair rounded = capped * kLog2E + kRounder;
  const Pair k = rounded - kRounder;
  const Pair r = (capped - k * kLn2High) - k * kLn2Low;

  // Taylor's series of 2 e^r for |r| <= ln(2) / 2, grouped so that its terms run side by side.
  const Pair r2 = r * r;
  const Pair r4 = r2 * r2;
  const Pair low = (r * (2. / 6) + 1) + r2 * (r * (2. / 120) + 2. / 24);
  const Pair middle = (r * (2. / 5040) + 2. / 720) + r2 * (r * (2. / 362880) + 2. / 40320);
  const Pair high = (r * (2. / 39916800) + 2. / 3628800) + r2 * (2. / 479001600);
  const Pair series = 2 + ((r + r) + r2 * (low + r4 * (middle + r4 * high)));

  const auto power = std::bit_cast<Pair>(std::bit_cast<Bits>(rounded) << 52U);
  return x < splat(-708) ? Pair{} : series * power;
}

}  // namespace cp::inline linalg::simd
