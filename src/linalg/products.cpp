#include "linalg/products.hpp"

#include <algorithm>

#include "core/pace.hpp"
#include "linalg/dense.hpp"
#include "linalg/simd.hpp"
#include "linalg/vectors.hpp"
#include "parallel/tasks.hpp"

namespace cp::inline linalg {
namespace {

/// The sums of a tile and their factors fit in the vector registers of x86; those of 3 × 3 do not.
constexpr int kTile = 4;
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

// Adds the dot products of each row of `a` with each row of `b`, which it takes one or two at a
// time.
template <int kTileWidth = 2>
[[gnu::noinline]] void add_products(Rows a, Rows b, int length, double* out, int out_stride) {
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
        const simd::Pair second = sums[r][kTileWidth - 1];
        simd::Pair totals = __builtin_shufflevector(sums[r][0], second, 0, 2) +
                            __builtin_shufflevector(sums[r][0], second, 1, 3);
        if (length % 2 == 1) totals += left[r][last] * simd::Pair{right[0][last], right[1][last]};
        double* to = out + r * out_stride + j;
        if (kTileWidth == 2 && j + 1 < b.count) {
          simd::store(to, simd::load(to) + totals);
        } else {
          *to += totals[0];
        }
      }
    }
  }
}

/// The weights of some rows in some sums.
struct Weights {
  const double* data = nullptr;
  int sums = 0;
  /// The steps to the next sum's weight, and to the next row's.
  int sum_stride = 0;
  int row_stride = 0;
};

// Adds a strip of `rows`, some pairs of columns wide, to the first `kSums` rows of `out`.
template <int kSums, int kPairs>
void add_strip(Weights weights, Rows rows, int column, double* out) {
  simd::Pair sums[kSums][kPairs] = {};
  const double* x = rows.data + column;
  const double* weight = weights.data;
#pragma nounroll
  for (int i = 0; i < rows.count; ++i, x += rows.stride, weight += weights.row_stride) {
    // Hiding the pointer's origin lets the offsets from it become part of the loads.
    asm("" : "+r"(x));  // NOLINT(hicpp-no-assembler)
    for (int c = 0; c < kPairs; ++c) {
      for (int r = 0; r < kSums; ++r)
        sums[r][c] += weight[r * weights.sum_stride] * simd::load(x + 2 * c);
    }
  }
  for (int r = 0; r < kSums; ++r) {
    double* to = out + r * rows.stride + column;
    for (int c = 0; c < kPairs; ++c) simd::store(to + 2 * c, simd::load(to + 2 * c) + sums[r][c]);
  }
}

// Adds the weighted sums of whole `rows` to the first `kSums` rows of `out`.
template <int kSums>
[[gnu::noinline]] void add_weighted(Weights weights, Rows rows, double* out) {
  const int d = rows.stride;
  int j = 0;
  for (; j + 8 <= d; j += 8) add_strip<kSums, 4>(weights, rows, j, out);
  for (; j + 2 <= d; j += 2) add_strip<kSums, 1>(weights, rows, j, out);
  if (j == d) return;
  simd::Pair totals{};
  const double* weight = weights.data;
  for (int i = 0; i < rows.count; ++i, weight += weights.row_stride)
    totals +=
        simd::Pair{weight[0], weight[(kSums - 1) * weights.sum_stride]} * rows.data[i * d + j];
  for (int r = 0; r < kSums; ++r) out[r * d + j] += totals[r];
}

Run weighted_sums(Weights weights, const Matrix& X, const Point& origin, Matrix& product) {
  const int d = X.cols;
  product = Matrix(weights.sums, d);
  // Few enough rows that a strip of them stays in the cache, however their addresses collide.
  const int height = d > 128 ? 32 : 64;
  Matrix block(origin.empty() ? 0 : height, d);
  Pace pace;
  for (int first = 0; first < X.rows; first += height) {
    Rows rows{X.row(first), std::min(height, X.rows - first), d};
    for (int i = 0; i < std::min(rows.count, block.rows); ++i)
      subtract(X.row(first + i), origin.data(), block.row(i), d);
    if (!origin.empty()) rows.data = block.row(0);
    for (int r = 0; r < weights.sums; r += 2) {
      Weights some = weights;
      some.data += first * weights.row_stride + r * weights.sum_stride;
      (r + 1 < weights.sums ? add_weighted<2> : add_weighted<1>)(some, rows, product.row(r));
      if (pace.due(height * (d + 4.) / 2)) co_yield Checkpoint{};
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

// The lower triangle of CᵀC, over the rows from `begin`, a multiple of `kBlock`, up to `end`.
Run scatter_part(const Matrix& X, const Point& origin, int begin, int end, Matrix& product) {
  const int d = X.cols;
  product = Matrix(d, d);
  Matrix block(d, std::min(kBlock, X.rows));
  Pace pace;
  for (int first = begin; first < end; first += kBlock) {
    const int length = transpose_block(X, origin, first, block);
    for (int i = 0; i < d; i += kTile) {
      const Rows lower{block.row(0), std::min(i + kTile, d), block.cols};
      add_products({block.row(i), lower.count - i, block.cols}, lower, length, product.row(i), d);
      if (pace.due(1. * lower.count * length))
        co_yield Checkpoint{1. * (first - begin) / (end - begin)};
    }
  }
}

// The rows of C · axesᵀ from `begin` up to `end`.
Run project_part(const Matrix& X, const Point& origin, const Matrix& axes, int begin, int end,
                 Matrix& product) {
  const int d = X.cols;
  co_await make_zeros(end - begin, axes.rows, product);
  // Short rows go many at a time, so that a call is worth its cost.
  const int height = kTile * std::max(1, 192 / ((d + 4) * (axes.rows / 8 + 1)));
  Matrix origins(0, d);
  while (!origin.empty() && origins.rows < std::min(height, X.rows)) {
    origins.append_row(origin.data());
  }
  Matrix strip(origins.rows, d);
  const auto add = axes.rows == 1 ? add_products<1> : add_products<2>;
  Pace pace;
  for (int first = begin; first < end; first += height) {
    Rows rows{X.row(first), std::min(height, end - first), d};
    if (!origin.empty()) {
      subtract(rows.data, origins.row(0), strip.row(0), rows.count * d);
      rows.data = strip.row(0);
    }
    add(rows, {axes.row(0), axes.rows, d}, d, product.row(first - begin), axes.rows);
    if (pace.due((axes.rows + 4.) * (d + 4) * height / kTile)) co_yield Checkpoint{};
  }
}

/// A large product, in parts of the rows of X. Without axes it is CᵀC.
struct Parts {
  Shared<Matrix> X;
  Point origin;
  Matrix axes;
  int height = 0;
  using Result = Matrix;

  auto fields() { return std::tie(X, origin, axes, height); }

  /// No tasks unless each cell of X takes part in enough multiplications to repay its journey.
  static Tasks plan(const Matrix& X, double uses, int& height) {
    constexpr double kLeastUses = 150;
    constexpr int kMostParts = 24;
    height = kBlock * std::max(4, X.rows / (kMostParts * kBlock) + 1);
    if (uses < kLeastUses || X.rows < 2 * height) return {};
    return {.count = (X.rows + height - 1) / height, .work = uses * count(X.data) / 12};
  }

  Run run(int task, Matrix& part) const {
    const int end = std::min(X->rows, (task + 1) * height);
    if (axes.empty()) return scatter_part(*X, origin, task * height, end, part);
    return project_part(*X, origin, axes, task * height, end, part);
  }
};

}  // namespace

Run scatter_matrix(const Matrix& X, const Point& origin, Matrix& product) {
  const int d = X.cols;
  int height = 0;
  if (const Tasks tasks = Parts::plan(X, d / 2., height); tasks.count > 0) {
    Parts job{Shared(X), origin, {}, height};
    co_await make_zeros(d, d, product);
    co_await run_tasks(job, tasks, [&](int /*task*/, Matrix& part) {
      for (int i = 0; i < d; ++i) add_scaled(product.row(i), 1, part.row(i), i + 1);
    });
  } else {
    co_await scatter_part(X, origin, 0, X.rows, product);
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
  int height = 0;
  const Tasks tasks = Parts::plan(X, axes.rows, height);
  if (tasks.count == 0) {
    co_await project_part(X, origin, axes, 0, X.rows, product);
    co_return;
  }
  Parts job{Shared(X), origin, axes, height};
  product = Matrix(0, axes.rows);
  product.data.reserve(static_cast<std::size_t>(X.rows) * axes.rows);
  Run run = run_tasks(job, tasks, [&](int /*task*/, Matrix& part) {
    product.data.insert(product.data.end(), part.data.begin(), part.data.end());
    product.rows += part.rows;
  });
  // It is a step of something longer, and reports no progress.
  while (run.advance()) co_yield Checkpoint{};
}

Run combine_rows(const Matrix& weights, const Matrix& X, const Point& origin, Matrix& product) {
  return weighted_sums({weights.data.data(), weights.rows, weights.cols, 1}, X, origin, product);
}

Run combine_rows_by_columns(const Matrix& weights, const Matrix& X, Matrix& product) {
  const Point zero;
  co_await weighted_sums({weights.data.data(), weights.cols, 1, weights.cols}, X, zero, product);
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
