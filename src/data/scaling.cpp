#include "data/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "linalg/dense.hpp"

namespace cp::inline data {
namespace {

// Replaces each cell by `map` of it and of its column's origin and unit.
Matrix mapped(Matrix X, const Scaling& scaling, auto map) {
  const Point origins = repeated(scaling.origin);
  const Point units = repeated(scaling.unit);
  for (int at = 0; at < count(X.data); at += count(units)) {
    double* x = &X.data[at];
    const int size = std::min(count(units), count(X.data) - at);
    for (int j = 0; j < size; ++j) x[j] = map(x[j], origins[j], units[j]);
  }
  return X;
}

}  // namespace

void ColumnMoments::add(const Matrix& X) {
  const Point new_mean = column_means(X);
  const Point new_variance = column_variances(X);
  if (rows == 0) {
    *this = {static_cast<double>(X.rows), new_mean, new_variance};
    return;
  }
  rows += X.rows;
  const double share = X.rows / rows;
  for (int j = 0; j < X.cols; ++j) {
    const double gap = new_mean[j] - mean[j];
    mean[j] += share * gap;
    variance[j] = (1 - share) * (variance[j] + share * gap * gap) + share * new_variance[j];
  }
}

double usable_spread(double spread, double level) {
  constexpr double kRounding = 4 * std::numeric_limits<double>::epsilon();
  // Its reciprocal must be finite too.
  constexpr double kLeast = 1e-200;
  return spread > kRounding * std::abs(level) && spread > kLeast ? spread : 1;
}

Matrix Scaling::apply(Matrix X) const {
  return mapped(std::move(X), *this,
                [to = start](double x, double from, double by) { return (x - from) / by + to; });
}

Matrix Scaling::undo(Matrix X) const {
  return mapped(std::move(X), *this,
                [from = start](double x, double to, double by) { return (x - from) * by + to; });
}

}  // namespace cp::inline data
