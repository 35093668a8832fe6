// The metrics for which no box is given a bound, so that a tree measures every row. Their
// definitions are SciPy's, but where that divides 0 by 0, the distance is 0.
#include "core/message.hpp"
#include "core/validate.hpp"
#include "spatial/metric.hpp"

namespace cp::inline spatial {
namespace {

using Kind = Metric::Kind;

double share(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

// Relative to the longest side, no power overflows, however high p is.
double weighted_norm(const double* a, const double* b, const std::vector<double>& weights,
                     double p) {
  const auto side = [&](int j) { return weights[j] > 0 ? std::abs(a[j] - b[j]) : 0; };
  double longest = 0;
  for (int j = 0; j < count(weights); ++j) longest = std::max(longest, side(j));
  if (longest == 0 || p == kInfinity) return longest;
  double total = 0;
  for (int j = 0; j < count(weights); ++j) {
    const double part = side(j) / longest;
    total += weights[j] * (p == 2 ? part * part : std::pow(part, p));
  }
  return longest * (p == 2 ? std::sqrt(total) : std::pow(total, 1 / p));
}

double mahalanobis(const double* a, const double* b, const Matrix& precision) {
  double total = 0;
  double magnitude = 0;
  for (int i = 0; i < precision.rows; ++i) {
    double row = 0;
    for (int j = 0; j < precision.cols; ++j) row += precision(i, j) * (a[j] - b[j]);
    total += row * (a[i] - b[i]);
    magnitude += std::abs(precision(i, i)) * (a[i] - b[i]) * (a[i] - b[i]);
  }
  if (total >= -1e-9 * magnitude && total < kInfinity) return std::sqrt(std::max(total, 0.0));
  throw Error(Error::kInvalidParameter, {"library.error.definite", {{"name", "VI"}}});
}

double hamming(const double* a, const double* b, int columns) {
  int different = 0;
  for (int j = 0; j < columns; ++j) different += a[j] != b[j] ? 1 : 0;
  return share(different, columns);
}

double canberra(const double* a, const double* b, int columns) {
  double total = 0;
  for (int j = 0; j < columns; ++j)
    total += share(std::abs(a[j] - b[j]), std::abs(a[j]) + std::abs(b[j]));
  return total;
}

double bray_curtis(const double* a, const double* b, int columns) {
  double differences = 0;
  double sums = 0;
  for (int j = 0; j < columns; ++j) {
    differences += std::abs(a[j] - b[j]);
    sums += std::abs(a[j] + b[j]);
  }
  // Opposite rows are infinitely far apart, and algorithms need a number.
  return differences > 0 ? std::min(differences / sums, kMaxMagnitude) : 0;
}

double boolean_distance(Kind kind, const double* a, const double* b, int columns) {
  int in_a = 0;
  int in_b = 0;
  int both = 0;
  for (int j = 0; j < columns; ++j) {
    const int first = a[j] != 0 ? 1 : 0;
    const int second = b[j] != 0 ? 1 : 0;
    in_a += first;
    in_b += second;
    both += first & second;
  }
  const double different = in_a + in_b - 2.0 * both;
  if (kind == Kind::jaccard) return share(different, different + both);
  if (kind == Kind::dice) return share(different, different + 2.0 * both);
  if (kind == Kind::rogerstanimoto) return share(2 * different, different + columns);
  if (kind == Kind::sokalsneath) return share(2 * different, 2 * different + both);
  const double discordant = 1.0 * (in_a - both) * (in_b - both);
  return share(2 * discordant, discordant + both * (columns - different - both));
}

}  // namespace

double Metric::distance_without_norm(const double* a, const double* b, int columns) const {
  if (kind_ == Kind::weighted) return weighted_norm(a, b, weighting_->weights.data, weighting_->p);
  if (kind_ == Kind::mahalanobis) return mahalanobis(a, b, weighting_->weights);
  if (kind_ == Kind::hamming) return hamming(a, b, columns);
  if (kind_ == Kind::canberra) return canberra(a, b, columns);
  if (kind_ == Kind::braycurtis) return bray_curtis(a, b, columns);
  if (kind_ != Kind::precomputed) return boolean_distance(kind_, a, b, columns);
  const int from = static_cast<int>(*a);
  const int to = static_cast<int>(*b);
  if (from == to) return 0;
  return std::max(symmetric_ && from > to ? (*table_)(to, from) : (*table_)(from, to), 0.0);
}

// One box runs from `a` to `d`, and the other from `c` to `b`. For the greatest distance between
// them, their corners come swapped.
double Metric::bound_without_norm(const double* a, const double* b, const double* c,
                                  const double* d, int columns) const {
  for (int j = 0; j < columns && (a != d || b != c); ++j) {
    if (a[j] != d[j] || b[j] != c[j]) return a[j] > d[j] || c[j] > b[j] ? kInfinity : 0;
  }
  return distance_without_norm(a, b, columns);
}

}  // namespace cp::inline spatial
