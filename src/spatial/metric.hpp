#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>

#include "core/matrix.hpp"
#include "spatial/distance.hpp"

namespace cp::inline spatial {

/// Stands for the number of columns in the commonest case. Given it, a `Metric` needs no tests.
struct EuclideanPlane : std::integral_constant<int, 2> {};

template <class Columns>
inline constexpr bool kIsPlane = std::is_same_v<Columns, EuclideanPlane>;

/// A way to measure distance. `distance` takes rows as the user gave them. Hot loops and trees work
/// on `embed(X)` instead, where most metrics are norms, and compare *reduced* distances, which
/// order pairs as the distance does and cost less (for Euclidean distance, its square).
class Metric {
 public:
  /// Haversine takes (latitude, longitude) in radians, and gives the angle between them.
  /// Those from Jaccard to Yule take every number but 0 as true.
  enum class Kind : std::uint8_t {
    euclidean,
    manhattan,
    chebyshev,
    minkowski,
    cosine,
    haversine,
    correlation,
    sqeuclidean,
    weighted,
    mahalanobis,
    hamming,
    canberra,
    braycurtis,
    jaccard,
    dice,
    rogerstanimoto,
    sokalsneath,
    yule,
    precomputed
  };

  Metric() = default;
  /// Only Minkowski reads `p`, and becomes the metric that has a name for 1, 2 and infinity.
  explicit Metric(Kind kind, double p = 2);
  /// Looks distances up in a square table, which must outlive it. Its points are row numbers, in
  /// one column, so every algorithm works on a table as it is, though no tree can skip anything.
  /// The diagonal, and what rounding made negative, count as 0. With `symmetric`, only what lies
  /// above the diagonal is read.
  Metric(const Matrix& table, bool symmetric);
  /// `weighted` is Minkowski distance with a weight for each column's term, and for `mahalanobis`
  /// the weights are the inverse of a covariance. The other constructor cannot make these two.
  Metric(Kind kind, double p, Matrix weights);

  Kind kind() const { return kind_; }
  /// The order of the norm between embedded rows, or 0 if it is none.
  double p() const { return p_; }
  /// Whether it is a norm of the difference between rows as they were given.
  bool is_norm() const { return kind_ <= Kind::minkowski; }
  /// Whether `embed` changes anything.
  bool is_angular() const { return kind_ >= Kind::cosine && kind_ <= Kind::correlation; }
  bool is_precomputed() const { return kind_ == Kind::precomputed; }
  /// Null unless it is precomputed.
  const Matrix* table() const { return table_; }
  /// Whether `reduced` is `squared_distance`: for both Euclidean and the angular metrics.
  bool is_squared() const { return p_ == 2; }

  double distance(const double* a, const double* b, int columns) const;
  /// Puts rows on the unit sphere for the angular metrics; haversine's then have three columns.
  Matrix embed(Matrix X) const;
  double to_reduced(double distance) const;
  double from_reduced(double reduced) const;

  /// Calls `kernel(columns)`, with `EuclideanPlane` in their place where that is true.
  template <class Kernel>
  decltype(auto) specialise(int columns, Kernel&& kernel) const {
    if (columns == 2 && kind_ == Kind::euclidean) return kernel(EuclideanPlane{});
    return kernel(columns);
  }

  template <class Columns>
  double reduced(const double* a, const double* b, Columns columns) const {
    if (kIsPlane<Columns> || is_squared()) return squared_distance(a, b, columns);
    return unsquared_norm(a, b, b, a, columns);
  }

  /// From `x` to the row at `rows` and to the one after it, a lane each.
  template <class Columns>
  simd::Pair reduced_to_two(const double* x, const double* rows, Columns columns) const {
    if (kIsPlane<Columns> || is_squared())
      return squared_distances(x, rows, rows + columns, columns);
    if (kind_ == Kind::manhattan) return manhattan_to_two(x, rows, columns);
    return simd::Pair{reduced(x, rows, columns), reduced(x, rows + columns, columns)};
  }

  /// The least reduced distance between two boxes. Never above `reduced` of two rows in them.
  template <class Columns>
  double reduced_gap(const double* low_a, const double* high_a, const double* low_b,
                     const double* high_b, Columns columns) const {
    if (kIsPlane<Columns> || is_squared())
      return squared_norm(low_a, high_b, low_b, high_a, columns);
    return unsquared_norm(low_a, high_b, low_b, high_a, columns);
  }
  template <class Columns>
  double reduced_gap(const double* x, const double* low, const double* high,
                     Columns columns) const {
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
  // max(a - b, c - d, 0) in columns j and j + 1.
  static simd::Pair sides_outside(const double* a, const double* b, const double* c,
                                  const double* d, int j) {
    const simd::Pair side =
        simd::max(simd::load(a + j) - simd::load(b + j), simd::load(c + j) - simd::load(d + j));
    return simd::max(side, simd::Pair{});
  }
  // The same in column j alone. It too uses lanes, because a scalar maximum would branch.
  static double side_outside(const double* a, const double* b, const double* c, const double* d,
                             int j) {
    return simd::max(simd::max(simd::splat(a[j] - b[j]), simd::splat(c[j] - d[j])),
                     simd::Pair{})[0];
  }

  // Norms of those sides. The sum runs in the order of `squared_distance`, so that
  // rounding cannot put a bound on the wrong side of a distance.
  static double squared_norm(const double* a, const double* b, const double* c, const double* d,
                             int columns) {
    const auto squares = [=](int j) {
      const simd::Pair outside = sides_outside(a, b, c, d, j);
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
    const double outside = side_outside(a, b, c, d, j);
    return total + outside * outside;
  }
  double unsquared_norm(const double* a, const double* b, const double* c, const double* d,
                        int columns) const;
  static simd::Pair manhattan_to_two(const double* x, const double* rows, int columns);
  // For the metrics that are no norms (metric_without_norm.cpp).
  double bound_without_norm(const double* a, const double* b, const double* c, const double* d,
                            int columns) const;
  double distance_without_norm(const double* a, const double* b, int columns) const;

  Kind kind_ = Kind::euclidean;
  bool symmetric_ = false;
  const Matrix* table_ = nullptr;
  double p_ = 2;
  struct Weighting {
    Matrix weights;
    double p = 2;
  };
  std::shared_ptr<const Weighting> weighting_;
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

  template <class Columns>
  bool holds(const double* a, const double* b, Columns columns) const {
    if (kIsPlane<Columns>) return metric_.reduced(a, b, columns) <= limit_;
    const double reduced =
        sums_in_lanes_ ? manhattan_in_lanes(a, b, columns) : metric_.reduced(a, b, columns);
    return reduced <= outer_ && (reduced <= inner_ || holds_closely(a, b, columns));
  }

  /// How many of some adjacent rows are within the radius of `a`.
  template <class Columns>
  int count_held(const double* a, const double* rows, int row_count, Columns columns) const {
    simd::Mask lanes{};
    int i = 0;
    for (; kIsPlane<Columns> && i < row_count; i += 2) {
      // An odd last row fills both lanes, and counts in one.
      const int second = std::min(i + 1, row_count - 1);
      lanes -= squared_distances(a, rows + i * columns, rows + second * columns, columns) <= limit_;
    }
    int held = static_cast<int>(lanes[0] + lanes[1]);
    if (kIsPlane<Columns> && row_count > 0) {
      held -= row_count & (holds(a, rows + (row_count - 1) * columns, columns) ? 1 : 0);
    }
    for (; i < row_count; ++i) held += holds(a, rows + i * columns, columns) ? 1 : 0;
    return held;
  }

 private:
  bool holds_closely(const double* a, const double* b, int columns) const;
  /// Several times as quick as column by column, but rounds differently.
  static double manhattan_in_lanes(const double* a, const double* b, int columns);

  Metric metric_;
  bool sums_in_lanes_;
  double limit_;
  double inner_;
  double outer_;
};

}  // namespace cp::inline spatial
