#include "core/linear_map.hpp"

#include <algorithm>

namespace cp {
namespace {

/// The transpose of `rows` times that of `by`.
Matrix turned(const Matrix& rows, const Matrix& by) {
  Matrix result(by.rows, rows.rows);
  for (int a = 0; a < by.rows; ++a) {
    for (int i = 0; i < rows.rows; ++i) {
      for (int j = 0; j < std::min(rows.cols, by.cols); ++j) result(a, i) += by(a, j) * rows(i, j);
    }
  }
  return result;
}

}  // namespace

Point LinearMap::operator()(std::span<const double> x) const {
  return (*this)(Matrix(1, count(x), Point(x.begin(), x.end()))).data;
}

Matrix LinearMap::operator()(const Matrix& rows) const {
  Matrix mapped(rows.rows, matrix.rows);
  const int columns = std::min(rows.cols, matrix.cols);
  const double* origin = from.data();
  double* out = mapped.data.data();
  // Compiled for size, even an index into a vector would be a call.
  const double* offsets = to.data();
  const double* first_weights = matrix.data.data();
  const double* x = rows.data.data();
  for (int i = 0; i < rows.rows; ++i, x += rows.cols) {
    const double* weights = first_weights;
    for (int a = 0; a < matrix.rows; ++a, weights += matrix.cols) {
      double sum = offsets[a];
      for (int j = 0; j < columns; ++j) sum += weights[j] * (x[j] - origin[j]);
      *out++ = sum;
    }
  }
  return mapped;
}

void LinearMap::carry(Marks& marks) const {
  marks.regions = false;
  marks.balls.clear();
  marks.heat = {};
  marks.handles = {};
  for (Centre& centre : marks.centres) {
    centre.at = (*this)(centre.at);
    if (!centre.next.empty()) centre.next = (*this)(centre.next);
  }
  for (Ellipse& ellipse : marks.ellipses) {
    ellipse.at = (*this)(ellipse.at);
    ellipse.covariance = turned(turned(ellipse.covariance, matrix), matrix);
  }
  for (Trail& trail : marks.trails) trail.places = (*this)(trail.places);
  for (Segments& segments : marks.segments) segments.ends = (*this)(segments.ends);
}

}  // namespace cp
