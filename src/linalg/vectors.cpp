#include "linalg/vectors.hpp"

#include <cmath>

#include "linalg/simd.hpp"

namespace cp::inline linalg {

double dot(const double* a, const double* b, int size) {
  simd::Pair sums[4] = {};
  const double* const end = a + size;
  for (; end - a >= 8; a += 8, b += 8) {
    for (int lane = 0; lane < 4; ++lane) {
      sums[lane] += simd::load(a + 2 * lane) * simd::load(b + 2 * lane);
    }
  }
  for (; end - a >= 2; a += 2, b += 2) sums[0] += simd::load(a) * simd::load(b);
  const double total = simd::sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
  return a < end ? total + *a * *b : total;
}

void add_scaled(double* to, double factor, const double* from, int size) {
  const double* const end = to + size;
  for (; end - to >= 8; to += 8, from += 8) {
    for (int i = 0; i < 8; i += 2) {
      simd::store(to + i, simd::load(to + i) + factor * simd::load(from + i));
    }
  }
  for (; end - to >= 2; to += 2, from += 2) {
    simd::store(to, simd::load(to) + factor * simd::load(from));
  }
  if (to < end) *to += factor * *from;
}

void subtract(const double* a, const double* b, double* difference, int size) {
  int i = 0;
  for (; i + 2 <= size; i += 2) simd::store(difference + i, simd::load(a + i) - simd::load(b + i));
  if (i < size) difference[i] = a[i] - b[i];
}

double normalise(double* a, int size) {
  const double length = std::sqrt(dot(a, a, size));
  if (length == 0) return 0;
  const double factor = 1 / length;
  for (int i = 0; i < size; ++i) a[i] *= factor;
  return length;
}

}  // namespace cp::inline linalg
