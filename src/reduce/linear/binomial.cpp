#include "reduce/linear/binomial.hpp"

#include <algorithm>
#include <cmath>

namespace cp::inline reduce {
namespace {

/// Walks up the distribution function.
int by_inversion(RandomState& random, int n, double p) {
  const double q = 1 - p;
  const int limit = static_cast<int>(std::min<double>(n, n * p + 10 * std::sqrt(n * p * q + 1)));
  while (true) {
    double left = random.random_sample();
    double mass = std::exp(n * std::log(q));
    for (int x = 0; x <= limit; ++x) {
      if (left <= mass) return x;
      left -= mass;
      mass *= (n - x) * p / ((x + 1) * q);
    }
  }
}

/// Kachitvichyanukul and Schmeiser (1988): rejection under a triangle, two parallelograms and two
/// exponential tails. Their shortcuts for the last test are left out, as few draws are needed.
int by_rejection(RandomState& random, int n, double p) {
  const double q = 1 - p;
  const double peak = n * p + p;
  const double mode = std::floor(peak);
  const double middle = mode + 0.5;
  const double triangle = std::floor(2.195 * std::sqrt(n * p * q) - 4.6 * q) + 0.5;
  const double left = middle - triangle;
  const double right = middle + triangle;
  const double height = 0.134 + 20.5 / (15.3 + mode);
  const auto rate = [](double a) { return a * (1 + a / 2); };
  const double left_rate = rate((peak - left) / (peak - left * p));
  const double right_rate = rate((right - peak) / (right * q));
  // Areas, each with those before it.
  const double body = triangle * (1 + 2 * height);
  const double with_left_tail = body + height / left_rate;
  const double whole = with_left_tail + height / right_rate;
  const auto log_mass = [=](double x) {
    return x * std::log(p / q) - std::lgamma(x + 1) - std::lgamma(n - x + 1);
  };

  while (true) {
    const double u = whole * random.random_sample();
    double v = random.random_sample();
    if (u <= triangle) return static_cast<int>(middle - triangle * v + u);
    double x = 0;
    if (u <= body) {
      x = left + (u - triangle) / height;
      v = v * height + 1 - std::abs(middle - x) / triangle;
    } else if (u <= with_left_tail) {
      x = left + std::log(v) / left_rate;
      v *= (u - body) * left_rate;
    } else {
      x = right - std::log(v) / right_rate;
      v *= (u - with_left_tail) * right_rate;
    }
    x = std::floor(x);
    if (x >= 0 && x <= n && v <= std::exp(log_mass(x) - log_mass(mode))) return static_cast<int>(x);
  }
}

}  // namespace

int binomial(RandomState& random, int trials, double chance) {
  if (trials == 0 || chance == 0) return 0;
  const double p = std::min(chance, 1 - chance);
  const int drawn =
      trials * p <= 30 ? by_inversion(random, trials, p) : by_rejection(random, trials, p);
  return chance <= 0.5 ? drawn : trials - drawn;
}

}  // namespace cp::inline reduce
