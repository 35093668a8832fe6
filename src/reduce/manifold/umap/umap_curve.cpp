#include "reduce/manifold/umap/umap_curve.hpp"

#include <cmath>

namespace cp::inline reduce {

// Gauss and Newton's method on log a and b, in units of the spread.
Curve fit_curve(double min_dist, double spread) {
  // The places are umap-learn's, from 0 to three spreads.
  constexpr int kPlaces = 300;
  constexpr int kMostRounds = 50;
  double log_a = 0;
  double b = 1;
  for (int round = 0; round < kMostRounds; ++round) {
    double aa = 0, ab = 0, bb = 0, a_miss = 0, b_miss = 0;
    for (int i = 1; i < kPlaces; ++i) {
      const double d = 3.0 * i / (kPlaces - 1);
      const double log_square = 2 * std::log(d);
      const double value = 1 / (1 + std::exp(log_a + b * log_square));
      const double miss = std::fmin(std::exp(min_dist / spread - d), 1) - value;
      const double by_a = value * (value - 1);
      const double by_b = by_a * log_square;
      aa += by_a * by_a;
      ab += by_a * by_b;
      bb += by_b * by_b;
      a_miss += by_a * miss;
      b_miss += by_b * miss;
    }
    const double determinant = aa * bb - ab * ab;
    const double a_step = (bb * a_miss - ab * b_miss) / determinant;
    const double b_step = (aa * b_miss - ab * a_miss) / determinant;
    log_a += a_step;
    b += b_step;
    if (std::abs(a_step) + std::abs(b_step) < 1e-10) break;
  }
  return {std::exp(log_a) / std::pow(spread, 2 * b), b};
}

}  // namespace cp::inline reduce
