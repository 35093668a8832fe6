#include "linalg/products.hpp"

#include <algorithm>

#include "core/pace.hpp"
#include "linalg/dense.hpp"
#include "linalg/simd.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline linalg {
namespace {

/// The sums of a tile and their factors fit in the vector registers of x86; those of 3 × 3 do not.
constexpr int kTile = 4;
constexpr int kTileWidth = 2;
/// The rows of X in a block. Not a power of two, whose strides would collide in the cache.
constexpr int kBlock = 216;

/// Some rows of a matrix, or parts of them.
struct Rows {
  const double* data = nullptr;
  int count = 0;
  int stride = 0;

  /// Past the end it repeats the last row, so that a tile at the edge needs no code of its own.
  const double* row(int i) const {
    return data + static_cast<std::size_t>(std::min(i, count - 1)) * stride;
  }
};

// Adds the dot products of each row of `a` with each row of `b`.
[[gnu::noinline]] void add_products(Rows a, Rows b, int length, double* out, int out_stride) {
  static_assert(kTileWidth == 2, "a row of a tile's totals is one pair");
  const int last = length - 1;
  for (int i = 0; i < a.count; i += kTile, out += kTile * out_stride) {
    const double* left[kTile];
    for (int r = 0; r < kTile; ++r) left[r] = a.row(i + r);
    for (int j = 0; j < b.count; j += kTileWidth) {
      const double* right[] = {b.row(j), b.row(j + 1)};
      simd::Pair sums[kTile][kTileWidth] = {};
      for (int k = 0; k < last; k += 2) {
        for (int r = 0; r < kTile; ++r) {
          for (int c = 0; c < kTileWidth; ++c) {
            sums[r][c] += simd::load(left[r] + k) * simd::load(right[c] + k);
          }
        }
      }
#pragma unroll
      for (int r = 0; r < kTile; ++r) {
        if (i + r == a.count) break;
        simd::Pair totals = __builtin_shufflevector(sums[r][0], sums[r][1], 0, 2) +
                            __builtin_shufflevector(sums[r][0], sums[r][1], 1, 3);
        if (length % 2 == 1) totals += left[r][last] * simd::Pair{right[0][last], right[1][last]};
        double* to = out + r * out_stride + j;
        if (j + 1 < b.count) {
          simd::store(to, simd::load(to) + totals);
        } else {
          *to += totals[0];
        }
      }
    }
  }
}

// Sets the rows of `block` to the columns of C's rows from `first`, and returns their length.
[[gnu::noinline]] int transpose_block(const Matrix& X, const Point& origin, int first,
                                      Matrix& block) {
  // A few rows at a time, so that both matrices are read and written by whole cache lines.
  constexpr int kBand = 8;
  const int rows = std::min(block.cols, X.rows - first);
  const int d = X.cols;
  const int stride = block.cols;
  const Point centre = origin.empty() ? Point(d) : origin;
  const int banded = rows / kBand * kBand;
  for (int i = 0; i < banded; i += kBand) {
    const double* from = X.row(first + i);
    double* to = block.row(0) + i;
    for (const double at : centre) {
      for (int k = 0; k < kBand; k += 2) {
        simd::store(to + k, simd::Pair{from[k * d], from[(k + 1) * d]} - at);
      }
      ++from;
      to += stride;
    }
  }
  for (int i = banded; i < rows; ++i) {
    for (int j = 0; j < d; ++j) block(j, i) = X(first + i, j) - centre[j];
  }
  return rows;
}

// Adds to y each of kTile rows, less `origin`, times its dot product with x. Their entries, less
// `origin`, are left in `strip`.
[[gnu::noinline]] void add_scattered(const double* const (&rows)[kTile], const double* origin,
                                     int d, const double* x, double* __restrict strip,
                                     double* __restrict y) {
  const int paired = d & ~1;
  simd::Pair sums[kTile] = {};
  for (int j = 0; j < paired; j += 2) {
    const simd::Pair centre = simd::load(origin + j);
    const simd::Pair factor = simd::load(x + j);
    for (int r = 0; r < kTile; ++r) {
      const simd::Pair entry = simd::load(rows[r] + j) - centre;
      simd::store(strip + j * kTile + 2 * r, entry);
      sums[r] += entry * factor;
    }
  }
  double along[kTile];
  for (int r = 0; r < kTile; ++r) {
    along[r] = simd::sum(sums[r]);
    if (paired == d) continue;
    const double entry = strip[paired * kTile + r] = rows[r][paired] - origin[paired];
    along[r] += entry * x[paired];
    y[paired] += along[r] * entry;
  }
  for (int j = 0; j < paired; j += 2) {
    simd::Pair total = simd::load(y + j);
    for (int r = 0; r < kTile; ++r) total += along[r] * simd::load(strip + j * kTile + 2 * r);
    simd::store(y + j, total);
  }
}

}  // namespace

Run scatter_matrix(const Matrix& X, const Point& origin, Matrix& product) {
  const int d = X.cols;
  product = Matrix(d, d);
  Matrix block(d, std::min(kBlock, X.rows));
  Pace pace;
  for (int first = 0; first < X.rows; first += kBlock) {
    const int length = transpose_block(X, origin, first, block);
    for (int i = 0; i < d; i += kTile) {
      const Rows lower{block.row(0), std::min(i + kTile, d), block.cols};
      add_products({block.row(i), lower.count - i, block.cols}, lower, length, product.row(i), d);
      if (pace.due(1. * lower.count * length)) co_yield Checkpoint{1. * first / X.rows};
    }
  }
  for (int i = 0; i < d; ++i) {
    for (int j = 0; j < i; ++j) product(j, i) = product(i, j);
  }
}

void scatter_times(const Matrix& X, const Point& origin, const double* x, double* y,
                   double* trace) {
  const int d = X.cols;
  const Point centre = origin.empty() ? Point(d) : origin;
  Point strip(static_cast<std::size_t>(kTile) * d);
  std::fill_n(y, d, 0);
  // Rows that are far apart make long runs through memory, which are fetched twice as fast.
  const int part = (X.rows + kTile - 1) / kTile;
  for (int i = 0; i < part; ++i) {
    const double* rows[kTile];
    for (int r = 0; r < kTile; ++r) {
      rows[r] = r * part + i < X.rows ? X.row(r * part + i) : centre.data();
    }
    add_scattered(rows, centre.data(), d, x, strip.data(), y);
    if (trace != nullptr) *trace += dot(strip.data(), strip.data(), count(strip));
  }
}

Run project_rows(const Matrix& X, const Point& origin, const Matrix& axes, Matrix& product) {
  const int d = X.cols;
  co_await make_zeros(X.rows, axes.rows, product);
  // Short rows go many at a time, so that a call is worth its cost.
  const int height = kTile * std::max(1, 192 / ((d + 4) * (axes.rows / 8 + 1)));
  Matrix origins(0, d);
  while (!origin.empty() && origins.rows < std::min(height, X.rows)) {
    origins.append_row(origin.data());
  }
  Matrix strip(origins.rows, d);
  Pace pace;
  for (int first = 0; first < X.rows; first += height) {
    Rows rows{X.row(first), std::min(height, X.rows - first), d};
    if (!origin.empty()) {
      subtract(rows.data, origins.row(0), strip.row(0), rows.count * d);
      rows.data = strip.row(0);
    }
    add_products(rows, {axes.row(0), axes.rows, d}, d, product.row(first), axes.rows);
    if (pace.due((axes.rows + 4.) * (d + 4) * height / kTile)) co_yield Checkpoint{};
  }
}

Run combine_rows(const Matrix& weights, const Matrix& X, const Point& origin, Matrix& product) {
  product = Matrix(weights.rows, X.cols);
  Matrix block(X.cols, std::min(kBlock, X.rows));
  Pace pace;
  for (int first = 0; first < X.rows; first += kBlock) {
    const int length = transpose_block(X, origin, first, block);
    for (int i = 0; i < weights.rows; i += kTile) {
      add_products({weights.row(i) + first, std::min(kTile, weights.rows - i), weights.cols},
                   {block.row(0), X.cols, block.cols}, length, product.row(i), X.cols);
      if (pace.due(X.cols * (length + 4.))) co_yield Checkpoint{};
    }
  }
}

Matrix projected(const Matrix& X, const Point& origin, const Matrix& axes) {
  Matrix product;
  project_rows(X, origin, axes, product).finish();
  return product;
}

Matrix multiplied(const Matrix& A, const Matrix& B) {
  Matrix product;
  combine_rows(A, B, {}, product).finish();
  return product;
}

}  // namespace cp::inline linalg
