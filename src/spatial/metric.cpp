#include "spatial/metric.hpp"

#include <numbers>

#include "core/parameter.hpp"

namespace cp::inline spatial {
namespace {

// Far above the rounding error of any sum of columns.
constexpr double kSlack = 1e-11;

// Dividing by the longest side first keeps the squares from underflowing.
void normalise(double* row, int columns) {
  double longest = 0;
  for (int j = 0; j < columns; ++j) longest = std::max(longest, std::abs(row[j]));
  if (longest == 0) return;
  double squares = 0;
  for (int j = 0; j < columns; ++j) {
    row[j] /= longest;
    squares += row[j] * row[j];
  }
  const double length = std::sqrt(squares);
  for (int j = 0; j < columns; ++j) row[j] /= length;
}

// Relative to the first cell, so that a large offset costs no precision.
void centre(double* row, int columns) {
  const double first = row[0];
  double total = 0;
  for (int j = 0; j < columns; ++j) total += row[j] -= first;
  for (int j = 0; j < columns; ++j) row[j] -= total / columns;
}

Matrix onto_globe(const Matrix& X) {
  Matrix places(X.rows, 3);
  for (int i = 0; i < X.rows; ++i) {
    const double ring = std::cos(X(i, 0));
    places(i, 0) = ring * std::cos(X(i, 1));
    places(i, 1) = ring * std::sin(X(i, 1));
    places(i, 2) = std::sin(X(i, 0));
  }
  return places;
}

}  // namespace

Metric::Metric(Kind kind, double p) : kind_(kind) {
  if (kind == Kind::minkowski) {
    p_ = p;
    if (p == 1) kind_ = Kind::manhattan;
    if (p == 2) kind_ = Kind::euclidean;
    if (p == kInfinity) kind_ = Kind::chebyshev;
  }
  if (kind == Kind::manhattan) p_ = 1;
  if (kind == Kind::chebyshev) p_ = kInfinity;
  if (kind >= Kind::weighted) p_ = 0;
}

Metric::Metric(const Matrix& table, bool symmetric)
    : kind_(Kind::precomputed), symmetric_(symmetric), table_(&table), p_(0) {}

Metric::Metric(Kind kind, double p, Matrix weights)
    : kind_(kind),
      p_(0),
      weighting_(std::make_shared<const Weighting>(Weighting{std::move(weights), p})) {}

double Metric::distance(const double* a, const double* b, int columns) const {
  if (!is_angular()) return from_reduced(reduced(a, b, columns));
  Matrix pair(2, columns);
  pair.set_row(0, a);
  pair.set_row(1, b);
  pair = embed(std::move(pair));
  return from_reduced(reduced(pair.row(0), pair.row(1), pair.cols));
}

Matrix Metric::embed(Matrix X) const {
  if (kind_ == Kind::haversine) return onto_globe(X);
  for (int i = 0; is_angular() && i < X.rows; ++i) {
    if (kind_ == Kind::correlation) centre(X.row(i), X.cols);
    normalise(X.row(i), X.cols);
  }
  return X;
}

double Metric::to_reduced(double distance) const {
  if (kind_ == Kind::euclidean) return distance * distance;
  if (!is_angular()) return distance;
  if (kind_ != Kind::haversine) return distance >= 2 ? kInfinity : 2 * distance;
  const double chord = distance >= std::numbers::pi ? kInfinity : 2 * std::sin(distance / 2);
  return chord * chord;
}

double Metric::from_reduced(double reduced) const {
  if (kind_ == Kind::euclidean) return std::sqrt(reduced);
  if (!is_angular() || reduced == kInfinity) return reduced;
  if (kind_ != Kind::haversine) return std::min(reduced / 2, 2.0);
  return 2 * std::asin(std::min(std::sqrt(reduced) / 2, 1.0));
}

double Metric::unsquared_norm(const double* a, const double* b, const double* c, const double* d,
                              int columns) const {
  if (p_ == 0) return bound_without_norm(a, b, c, d, columns);
  const auto side = [=](int j) { return side_outside(a, b, c, d, j); };
  double total = 0;
  simd::Pair most{};
  int paired = 0;
  for (; paired + 2 <= columns; paired += 2) {
    const simd::Pair sides = sides_outside(a, b, c, d, paired);
    total = total + sides[0] + sides[1];
    most = simd::max(most, sides);
  }
  if (paired < columns) {
    total += side(paired);
    most = simd::max(most, simd::splat(side(paired)));
  }
  if (kind_ == Kind::manhattan) return total;
  const double longest = simd::max(most, simd::swapped(most))[0];
  total = 0;
  if (kind_ == Kind::chebyshev || longest == 0) return longest;
  // Relative to the longest side, no power overflows, however high p is.
  for (int j = 0; j < columns; ++j) total += std::pow(side(j) / longest, p_);
  return longest * std::pow(total, 1 / p_);
}

// Column by column in each lane, so it rounds as `reduced` does.
simd::Pair Metric::manhattan_to_two(const double* x, const double* rows, int columns) {
  const double* const second = rows + columns;
  simd::Pair totals{};
  for (int j = 0; j < columns; ++j) totals += simd::abs(simd::Pair{rows[j], second[j]} - x[j]);
  return totals;
}

Radius::Radius(const Metric& metric, double radius, int columns)
    : metric_(metric),
      sums_in_lanes_(metric.kind() == Metric::Kind::manhattan && columns >= 8),
      limit_(metric.to_reduced(radius)) {
  const bool rounds_differently = sums_in_lanes_ || metric.kind() == Metric::Kind::minkowski ||
                                  (metric.is_squared() && columns >= 4);
  const double slack = rounds_differently ? kSlack : 0;
  inner_ = limit_ * (1 - slack);
  outer_ = limit_ * (1 + slack);
}

double Radius::manhattan_in_lanes(const double* a, const double* b, int columns) {
  simd::Pair sums[4] = {};
  const double* const end = a + columns;
  for (; end - a >= 8; a += 8, b += 8) {
    for (int i = 0; i < 4; ++i) sums[i] += simd::abs(simd::load(a + 2 * i) - simd::load(b + 2 * i));
  }
  double total = simd::sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
  for (; a < end; ++a, ++b) total += std::abs(*a - *b);
  return total;
}

bool Radius::holds_closely(const double* a, const double* b, int columns) const {
  double total = 0;
  if (metric_.is_squared()) {
    for (int j = 0; j < columns; ++j) total += (a[j] - b[j]) * (a[j] - b[j]);
    return total <= limit_;
  }
  const double limit = std::pow(limit_, metric_.p());
  if (sums_in_lanes_ || !std::isnormal(limit)) return metric_.reduced(a, b, columns) <= limit_;
  for (int j = 0; j < columns; ++j) total += std::pow(std::abs(a[j] - b[j]), metric_.p());
  return total <= limit;
}

}  // namespace cp::inline spatial
