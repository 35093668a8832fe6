#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace cp {

/// Counts and indices are `int` throughout: inputs are capped (`kMaxCells`) so that they fit.
template <class Container>
int count(const Container& items) {
  return static_cast<int>(items.size());
}

using Point = std::vector<double>;

/// A dense, row-major matrix of float64. A row is a sample.
struct Matrix {
  int rows = 0;
  int cols = 0;
  std::vector<double> data;

  Matrix() = default;
  Matrix(int rows, int cols, double fill = 0)
      : rows(rows), cols(cols), data(static_cast<std::size_t>(rows) * cols, fill) {}
  Matrix(int rows, int cols, std::vector<double> data)
      : rows(rows), cols(cols), data(std::move(data)) {}

  double* row(int i) { return data.data() + static_cast<std::size_t>(i) * cols; }
  const double* row(int i) const { return data.data() + static_cast<std::size_t>(i) * cols; }
  double& operator()(int i, int j) { return row(i)[j]; }
  double operator()(int i, int j) const { return row(i)[j]; }
  Point point(int i) const { return {row(i), row(i) + cols}; }
  bool empty() const { return rows == 0; }
  bool operator==(const Matrix&) const = default;

  void set_row(int i, const double* values);
  /// `values` has `cols` entries and does not point into this matrix.
  void append_row(const double* values);
};

/// The smallest box around some rows.
struct Bounds {
  Point low;
  Point high;

  double longest_side() const;
};

Matrix take_rows(const Matrix& X, std::span<const int> rows);
/// All zero when there are no rows.
Bounds bounds_of(const Matrix& X);
/// Summed relative to the first row, so that a large offset costs no precision.
Point column_means(const Matrix& X);
/// Population variances (NumPy's `var`).
Point column_variances(const Matrix& X);
/// `X` with `origin` subtracted from every row.
Matrix shifted(Matrix X, const Point& origin);

}  // namespace cp
