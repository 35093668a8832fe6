#include "spatial/point_columns.hpp"

#include <functional>
#include <utility>

#include "core/rows_between.hpp"

namespace cp::inline spatial {
namespace {

using simd::Pair;

constexpr int kBlock = 8;
constexpr auto kAddSquare = [](Pair total, Pair side) { return total + side * side; };

// Folds the differences in each column into totals, for a block of points at a time. The padding
// of `values` lets the last block be read whole.
template <class Fold, class Finish = std::identity>
void fold_columns(const Matrix& values, const double* x, int begin, int end, double* out, Fold fold,
                  Finish finish = {}) {
  const double* data = values.row(0);
  const int stride = values.cols;
  const int columns = values.rows;
  for (int i = begin; i < end; i += kBlock) {
    Pair totals[kBlock / 2]{};
    const double* column = data + i;
    for (int j = 0; j < columns; ++j, column += stride) {
      const Pair coordinate = simd::splat(x[j]);
      for (int k = 0; k < kBlock / 2; ++k) {
        totals[k] = fold(totals[k], simd::load(column + 2 * k) - coordinate);
      }
    }
    double last[kBlock];
    const bool whole = i + kBlock <= end;
    for (int k = 0; k < kBlock / 2; ++k)
      simd::store((whole ? out + i : last) + 2 * k, finish(totals[k]));
    if (!whole) std::copy_n(last, end - i, out + i);
  }
}

}  // namespace

PointColumns::PointColumns(const Matrix& points, const Metric& metric)
    : metric_(metric), values_(points.cols, points.rows + kBlock) {
  for (int i = 0; i < points.rows; ++i) {
    for (int j = 0; j < points.cols; ++j) values_(j, i) = points(i, j);
  }
}

void PointColumns::reduced_from(const double* x, int begin, int end, double* out) const {
  if (metric_.is_squared()) {
    fold_columns(values_, x, begin, end, out, kAddSquare);
  } else if (metric_.kind() == Metric::Kind::manhattan) {
    fold_columns(values_, x, begin, end, out,
                 [](Pair total, Pair side) { return total + simd::abs(side); });
  } else if (metric_.kind() == Metric::Kind::chebyshev) {
    fold_columns(values_, x, begin, end, out,
                 [](Pair total, Pair side) { return simd::max(total, simd::abs(side)); });
  } else {
    Point point(columns());
    for (int i = begin; i < end; ++i) {
      for (int j = 0; j < columns(); ++j) point[j] = values_(j, i);
      out[i] = metric_.reduced(x, point.data(), columns());
    }
  }
}

void PointColumns::distances_from(const double* x, int begin, int end, double* out) const {
  if (metric_.kind() == Metric::Kind::euclidean) {
    fold_columns(values_, x, begin, end, out, kAddSquare,
                 [](Pair total) { return simd::sqrt(total); });
    return;
  }
  reduced_from(x, begin, end, out);
  for (int i = begin; metric_.is_angular() && i < end; ++i) out[i] = metric_.from_reduced(out[i]);
}

void PointColumns::swap_points(int a, int b) {
  for (int j = 0; j < columns(); ++j) std::swap(values_(j, a), values_(j, b));
}

Matrix cross_distances(const Matrix& X, const Matrix& others, const Metric& metric) {
  const Matrix embedded = metric.is_angular() ? metric.embed(X) : Matrix();
  const Matrix& rows = metric.is_angular() ? embedded : X;
  Matrix distances(X.rows, others.rows);
  // A block of the others stays in the cache while all rows pass it.
  const int block = kBlock * std::max(4, 8192 / X.cols);
  for (int first = 0; first < others.rows; first += block) {
    const int size = std::min(block, others.rows - first);
    const PointColumns columns(metric.embed(rows_between(others, first, first + size)), metric);
    for (int i = 0; i < X.rows; ++i) {
      columns.distances_from(rows.row(i), 0, size, distances.row(i) + first);
    }
  }
  return distances;
}

}  // namespace cp::inline spatial
