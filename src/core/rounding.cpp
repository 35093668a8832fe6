#include "core/rounding.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace cp {

// Through decimal text, so that the result is the very number that a user would type.
double round_to_digits(double x, int digits) {
  char text[32];
  std::snprintf(text, sizeof text, "%.*g", digits, x);
  return std::strtod(text, nullptr);
}

double without_noise(double x, double scale) {
  return std::abs(x) <= 1e-13 * std::abs(scale) ? 0 : x;
}

}  // namespace cp
