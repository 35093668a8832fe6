#include "linalg/chi_squared.hpp"

#include <algorithm>
#include <cmath>

namespace cp::inline linalg {

// By the series of the incomplete gamma function.
double chi2_cdf(double squared, int dimensions) {
  const double a = dimensions / 2.0;
  const double x = squared / 2;
  double term = 1;
  double series = 0;
  for (int k = 1; series + term != series; ++k) {
    series += term;
    term *= x / (a + k);
  }
  return std::min(series * std::exp(a * std::log(x) - x - std::lgamma(a + 1)), 1.0);
}

double chi2_quantile(double share, int dimensions) {
  double low = 0;
  double high = 2.0 * dimensions + 100;
  for (int halving = 0; halving < 100; ++halving) {
    const double middle = (low + high) / 2;
    (chi2_cdf(middle, dimensions) < share ? low : high) = middle;
  }
  return high;
}

}  // namespace cp::inline linalg
