#include "core/matrix.hpp"

#include <algorithm>

namespace cp {

void Matrix::set_row(int i, const double* values) {
  std::copy_n(values, cols, row(i));
}

void Matrix::append_row(const double* values) {
  data.insert(data.end(), values, values + cols);
  ++rows;
}

double Bounds::longest_side() const {
  double longest = 0;
  for (int j = 0; j < count(low); ++j) longest = std::max(longest, high[j] - low[j]);
  return longest;
}

Matrix take_rows(const Matrix& X, std::span<const int> rows) {
  Matrix taken(count(rows), X.cols);
  double* out = taken.data.data();
  for (const int i : rows) {
    for (int j = 0; j < X.cols; ++j) *out++ = X(i, j);
  }
  return taken;
}

Bounds bounds_of(const Matrix& X) {
  if (X.empty()) return {Point(X.cols), Point(X.cols)};
  Bounds bounds{X.point(0), X.point(0)};
  for (int i = 1; i < X.rows; ++i) {
    const double* x = X.row(i);
    for (int j = 0; j < X.cols; ++j) {
      if (x[j] < bounds.low[j]) bounds.low[j] = x[j];
      if (x[j] > bounds.high[j]) bounds.high[j] = x[j];
    }
  }
  return bounds;
}

Point column_means(const Matrix& X) {
  Point means(X.cols);
  if (X.empty()) return means;
  for (int i = 1; i < X.rows; ++i) {
    for (int j = 0; j < X.cols; ++j) means[j] += X(i, j) - X(0, j);
  }
  for (int j = 0; j < X.cols; ++j) means[j] = X(0, j) + means[j] / X.rows;
  return means;
}

Point column_variances(const Matrix& X) {
  const Point means = column_means(X);
  Point variances(X.cols);
  for (int i = 0; i < X.rows; ++i) {
    for (int j = 0; j < X.cols; ++j) variances[j] += (X(i, j) - means[j]) * (X(i, j) - means[j]);
  }
  for (double& variance : variances) variance /= std::max(X.rows, 1);
  return variances;
}

Matrix shifted(Matrix X, const Point& origin) {
  for (int i = 0; i < X.rows; ++i) {
    for (int j = 0; j < X.cols; ++j) X(i, j) -= origin[j];
  }
  return X;
}

}  // namespace cp
