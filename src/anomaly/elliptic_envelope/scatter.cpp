#include "anomaly/elliptic_envelope/scatter.hpp"

#include <algorithm>
#include <cmath>

#include "core/parameter.hpp"
#include "linalg/dense.hpp"
#include "linalg/eigen/eigenpairs.hpp"
#include "spatial/distance.hpp"

namespace cp::inline anomaly {
namespace {

// Smaller variances, relative to the largest, are rounding errors.
constexpr double kFlat = 1e-14;
// Rows that the kernels take at a time.
constexpr int kBlock = 4;

/// How many rows take about a millisecond.
int rows_per_turn(int columns) {
  return 1 + static_cast<int>(1e6 / (1.0 * columns * columns + 4));
}

Matrix pseudo_whitener(const Matrix& covariance) {
  Eigenpairs pairs = symmetric_eigenpairs(covariance);
  for (int i = 0; i < covariance.rows; ++i) {
    const double variance = pairs.values[i];
    const double scale = variance > kFlat * pairs.values[0] ? 1 / std::sqrt(variance) : 0;
    for (int j = 0; j < covariance.cols; ++j) pairs.vectors(i, j) *= scale;
  }
  return std::move(pairs.vectors);
}

// Adds to the lower triangle, a few rows at a pass.
void add_squares(const Matrix& X, std::span<const int> rows, const Point& location, Matrix& sums) {
  Point sides(kBlock * X.cols);
  with_columns(X.cols, [&, block = sides.data()](auto columns) {
    for (int first = 0; first < count(rows); first += kBlock) {
      const int size = std::min(kBlock, count(rows) - first);
      for (int i = 0; i < size; ++i) {
        for (int j = 0; j < columns; ++j)
          block[i * columns + j] = X(rows[first + i], j) - location[j];
      }
      std::fill(block + size * columns, block + kBlock * columns, 0);
      for (int j = 0; j < columns; ++j) {
        double* __restrict to = sums.row(0) + j * columns;
        for (int k = 0; k <= j; ++k) {
          for (int i = 0; i < kBlock; ++i) to[k] += block[i * columns + j] * block[i * columns + k];
        }
      }
    }
  });
}

}  // namespace

Scatter::Scatter(Point location, Matrix covariance)
    : location(std::move(location)), covariance(std::move(covariance)) {
  if (auto inverse = inverse_cholesky(this->covariance)) {
    whitener = std::move(*inverse);
    for (int j = 0; j < whitener.rows; ++j) log_determinant -= 2 * std::log(whitener(j, j));
  } else {
    whitener = pseudo_whitener(this->covariance);
    log_determinant = -kInfinity;
  }
}

void Scatter::measure(const Matrix& X, int begin, int end, double* squares) const {
  const bool triangular = std::isfinite(log_determinant);
  // For each column, a block of rows side by side.
  Point sides(kBlock * X.cols);
  with_columns(X.cols, [&, block = sides.data()](auto columns) {
    for (int first = begin; first < end; first += kBlock) {
      for (int i = 0; i < kBlock; i += 2) {
        const double* a = X.row(std::min(first + i, end - 1));
        const double* b = X.row(std::min(first + i + 1, end - 1));
        for (int k = 0; k < columns; ++k)
          simd::store(block + k * kBlock + i, simd::Pair{a[k], b[k]} - location[k]);
      }
      simd::Pair totals[kBlock / 2]{};
      for (int j = 0; j < columns; ++j) {
        const double* axis = whitener.row(j);
        simd::Pair along[kBlock / 2]{};
        for (int k = 0; k < (triangular ? j + 1 : columns); ++k) {
          for (int i = 0; i < kBlock / 2; ++i)
            along[i] += axis[k] * simd::load(block + k * kBlock + 2 * i);
        }
        for (int i = 0; i < kBlock / 2; ++i) totals[i] += along[i] * along[i];
      }
      double done[kBlock];
      // An overflow can leave NaN, which this turns into infinity.
      for (int i = 0; i < kBlock / 2; ++i)
        simd::store(done + 2 * i, simd::min(simd::splat(kInfinity), totals[i]));
      for (int i = 0; i < kBlock && first + i < end; ++i) squares[first + i] = done[i];
    }
  });
}

Run Scatter::distances(const Matrix& X, std::vector<double>& squares) const {
  squares.resize(X.rows);
  const int turn = rows_per_turn(X.cols);
  for (int first = 0; first < X.rows; first += turn) {
    if (first > 0) co_yield Checkpoint{};
    measure(X, first, std::min(first + turn, X.rows), squares.data());
  }
}

Run Scatter::score(const Matrix& X, std::vector<double>& scores) const {
  co_await distances(X, scores);
  for (double& score : scores) score = -score;
}

Run scatter_of(const Matrix& X, std::span<const int> rows, Point location, Scatter& scatter) {
  if (location.empty()) location = column_means(take_rows(X, rows));
  Matrix covariance(X.cols, X.cols);
  const int turn = rows_per_turn(X.cols);
  for (int first = 0; first < count(rows); first += turn) {
    add_squares(X, rows.subspan(first, std::min(turn, count(rows) - first)), location, covariance);
    co_yield Checkpoint{};
  }
  for (int j = 0; j < X.cols; ++j) {
    for (int k = 0; k <= j; ++k) covariance(k, j) = covariance(j, k) /= count(rows);
  }
  scatter = Scatter(std::move(location), std::move(covariance));
}

}  // namespace cp::inline anomaly
