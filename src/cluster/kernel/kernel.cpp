#include "cluster/kernel/kernel.hpp"

#include <cmath>
#include <numbers>

namespace cp::inline cluster {
namespace {

using std::numbers::pi;

// d times the integral of r^(d - 1) cos(pi r / 2) from 0 to 1. The series is taken about r = 1,
// where its terms shrink from the first in any dimension.
double mean_cosine(double d) {
  double term = pi / 2 / (d + 1);
  double total = 0;
  for (int k = 2; total + term != total; k += 2) {
    total += term;
    term *= -pi * pi / 4 / ((d + k) * (d + k + 1));
  }
  return total;
}

}  // namespace

double kernel_height(Kernel kernel, double u) {
  if (is_compact(kernel) && u >= 1) return 0;
  switch (kernel) {
    case Kernel::gaussian:
      return std::exp(-u * u / 2);
    case Kernel::tophat:
      return 1;
    case Kernel::epanechnikov:
      return 1 - u * u;
    case Kernel::exponential:
      return std::exp(-u);
    case Kernel::linear:
      return 1 - u;
    case Kernel::cosine:
      return std::cos(pi / 2 * u);
  }
  return 0;
}

double log_kernel_volume(Kernel kernel, double bandwidth, int dimensions) {
  const double d = dimensions;
  const double log_cube = d * std::log(bandwidth);
  const double log_ball = log_cube + d / 2 * std::log(pi) - std::lgamma(d / 2 + 1);
  switch (kernel) {
    case Kernel::gaussian:
      return log_cube + d / 2 * std::log(2 * pi);
    case Kernel::tophat:
      return log_ball;
    case Kernel::epanechnikov:
      return log_ball + std::log(2 / (d + 2));
    case Kernel::exponential:
      return log_ball + std::lgamma(d + 1);
    case Kernel::linear:
      return log_ball - std::log(d + 1);
    case Kernel::cosine:
      return log_ball + std::log(mean_cosine(d));
  }
  return 0;
}

}  // namespace cp::inline cluster
