#include "core/matrix.hpp"

#include <algorithm>
#include <cstring>

namespace cp {
namespace {

using Pair = double __attribute__((vector_size(16)));
// A band of rows is taken in a register, so that few steps wait on memory.
constexpr int kBand = 8;

// The sum of each column's differences from `origin`, or of their squares.
template <bool kSquared>
Point column_sums(const Matrix& X, const double* origin) {
  const auto load = [](const double* from) { return Pair{from[0], from[1]}; };
  const auto term = [](auto gap) { return kSquared ? gap * gap : gap; };
  const int d = X.cols;
  Point sums(d);
  for (int first = 0; first < X.rows; first += kBand) {
    const double* band = X.row(first);
    const int rows = std::min(kBand, X.rows - first);
    const int paired = rows == kBand ? d & ~1 : 0;
    for (int j = 0; j < paired; j += 2) {
      const Pair centre = load(origin + j);
      Pair total = load(&sums[j]);
#pragma unroll
      for (int i = 0; i < kBand; ++i) total += term(load(band + i * d + j) - centre);
      std::memcpy(&sums[j], &total, sizeof total);
    }
    for (int j = paired; j < d; ++j) {
      double total = sums[j];
      for (int i = 0; i < rows; ++i) total += term(band[i * d + j] - origin[j]);
      sums[j] = total;
    }
  }
  return sums;
}

}  // namespace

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
  const int d = X.cols;
  for (int first = 0; first < X.rows; first += kBand) {
    const double* band = X.row(first);
    const int rows = std::min(kBand, X.rows - first);
    for (int j = 0; j < d; j += 2) {
      // An odd last column fills both lanes.
      const int next = std::min(j + 1, d - 1);
      Pair low{bounds.low[j], bounds.low[next]};
      Pair high{bounds.high[j], bounds.high[next]};
      for (int i = 0; i < rows; ++i) {
        const Pair x{band[i * d + j], band[i * d + next]};
        low = x < low ? x : low;
        high = high < x ? x : high;
      }
      bounds.low[j] = low[0];
      bounds.low[next] = low[1];
      bounds.high[j] = high[0];
      bounds.high[next] = high[1];
    }
  }
  return bounds;
}

Point column_means(const Matrix& X) {
  if (X.empty()) return Point(X.cols);
  Point means = column_sums<false>(X, X.row(0));
  for (int j = 0; j < X.cols; ++j) means[j] = X(0, j) + means[j] / X.rows;
  return means;
}

Point column_variances(const Matrix& X) {
  Point variances = column_sums<true>(X, column_means(X).data());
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
