#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/matrix.hpp"
#include "spatial/distance.hpp"

namespace cp {

/// A way to measure distance. `distance` takes rows as the user gave them. Hot loops and trees work
/// on `embed(X)` instead, where every metric is a norm, and compare *reduced* distances, which
/// order pairs as the distance does and cost less (for Euclidean distance, its square).
class Metric {
 public:
  /// Haversine takes (latitude, longitude) in radians, and gives the angle between them.
  enum class Kind : std::uint8_t { euclidean, manhattan, chebyshev, minkowski, cosine, haversine };

  Metric() = default;
  /// Only Minkowski reads `p`, and becomes the metric that has a name for 1, 2 and infinity.
  explicit Metric(Kind kind, double p = 2);

  Kind kind() const { return kind_; }
  /// The order of the norm between embedded rows.
  double p() const { return p_; }
  /// Whether `embed` changes anything.
  bool is_angular() const { return kind_ == Kind::cosine || kind_ == Kind::haversine; }
  /// Whether `reduced` is `squared_distance`: for Euclidean and the angular metrics.
  bool is_squared() const { return p_ == 2; }

  double distance(const double* a, const double* b, int columns) const;
  /// Puts rows on the unit sphere for the angular metrics; haversine's then have three columns.
  Matrix embed(Matrix X) const;
  double to_reduced(double distance) const;
  double from_reduced(double reduced) const;

  double reduced(const double* a, const double* b, int columns) const {
    if (is_squared()) return squared_distance(a, b, columns);
    return reduced_gap(a, a, b, b, columns);
  }

  /// The least reduced distance between two boxes. Never above `reduced` of two rows in them.
  double reduced_gap(const double* low_a, const double* high_a, const double* low_b,
                     const double* high_b, int columns) const {
    if (!is_squared()) return unsquared_norm(low_a, high_b, low_b, high_a, columns);
    return squared_norm(low_a, high_b, low_b, high_a, columns);
  }
  double reduced_gap(const double* x, const double* low, const double* high, int columns) const {
    return reduced_gap(x, x, low, high, columns);
  }

  /// The greatest reduced distance between two boxes.
  double reduced_span(const double* low_a, const double* high_a, const double* low_b,
                      const double* high_b, int columns) const {
    return reduced_gap(high_a, low_a, high_b, low_b, columns);
  }
  double reduced_span(const double* x, const double* low, const double* high, int columns) const {
    return reduced_span(x, x, low, high, columns);
  }

 private:
  // Norms of max(a - b, c - d, 0). The sum runs in the order of `squared_distance`, so that
  // rounding cannot put a bound on the wrong side of a distance.
  static double squared_norm(const double* a, const double* b, const double* c, const double* d,
                             int columns) {
    const auto squares = [=](int j) {
      const simd::Pair side =
          simd::max(simd::load(a + j) - simd::load(b + j), simd::load(c + j) - simd::load(d + j));
      const simd::Pair outside = simd::max(side, simd::Pair{});
      return outside * outside;
    };
    simd::Pair even{};
    simd::Pair odd{};
    int j = 0;
    for (; j + 4 <= columns; j += 4) {
      even += squares(j);
      odd += squares(j + 2);
    }
    double total = columns >= 4 ? simd::sum(even + odd) : 0;
    if (j + 2 <= columns) {
      const simd::Pair last = squares(j);
      total = total + last[0] + last[1];
      j += 2;
    }
    if (j == columns) return total;
    const double outside = std::max(std::max(a[j] - b[j], c[j] - d[j]), 0.0);
    return total + outside * outside;
  }
  double unsquared_norm(const double* a, const double* b, const double* c, const double* d,
                        int columns) const;

  Kind kind_ = Kind::euclidean;
  double p_ = 2;
};

/// Decides whether embedded rows lie within a distance of each other, the edge included. Close
/// calls are summed again column by column, so that they round as in scikit-learn's trees.
class Radius {
 public:
  Radius(const Metric& metric, double radius, int columns);

  /// A reduced distance up to this is within the radius, however it was rounded.
  double inner() const { return inner_; }
  /// A reduced distance above this is not.
  double outer() const { return outer_; }

  bool holds(const double* a, const double* b, int columns) const {
    const double reduced = metric_.reduced(a, b, columns);
    return reduced <= outer_ && (reduced <= inner_ || holds_closely(a, b, columns));
  }

  /// How many of some adjacent rows are within the radius of `a`. It does not branch on each.
  int count_held(const double* a, const double* rows, int row_count, int columns) const {
    int held = 0;
    if (metric_.is_squared() && inner_ == outer_) {
      for (int i = 0; i < row_count; ++i) {
        held += squared_distance(a, rows + i * columns, columns) <= outer_ ? 1 : 0;
      }
    } else {
      for (int i = 0; i < row_count; ++i) held += holds(a, rows + i * columns, columns) ? 1 : 0;
    }
    return held;
  }

 private:
  bool holds_closely(const double* a, const double* b, int columns) const;

  Metric metric_;
  double limit_;
  double inner_;
  double outer_;
};

}  // namespace cp
