#include "data/scaling.hpp"

#include <cmath>
#include <limits>

namespace cp {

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
  const double to = start;
  for (int i = 0; i < X.rows; ++i) {
    double* x = X.row(i);
    for (int j = 0; j < X.cols; ++j) x[j] = (x[j] - origin[j]) / unit[j] + to;
  }
  return X;
}

Matrix Scaling::undo(Matrix X) const {
  for (int i = 0; i < X.rows; ++i) {
    double* x = X.row(i);
    for (int j = 0; j < X.cols; ++j) x[j] = (x[j] - start) * unit[j] + origin[j];
  }
  return X;
}

}  // namespace cp
