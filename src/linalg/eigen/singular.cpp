#include "linalg/eigen/singular.hpp"

#include <algorithm>
#include <cmath>

#include "core/pace.hpp"
#include "linalg/dense.hpp"
#include "linalg/eigen/lanczos.hpp"
#include "linalg/eigen/large_eigenpairs.hpp"
#include "linalg/eigen/tridiagonal.hpp"
#include "linalg/products.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline linalg {
namespace {

/// An eigenvalue below this share of the largest has lost half of its digits.
constexpr double kTrustedShare = 1e-7;
/// Each covers another factor of kTrustedShare, down to the rounding errors of the data.
constexpr int kRefinements = 3;
/// Between these, leaving vectors out saves time worth having, and takes memory that is there.
constexpr int kFewColumns = 32;
constexpr int kManyColumns = 2048;

// Gram-Schmidt. A row that depends on those before it is replaced by an arbitrary one.
Run orthonormalise_rows(Matrix& A) {
  constexpr double kDependent = 1e-15;
  Pace pace;
  for (int i = 0; i < A.rows; ++i) {
    double* row = A.row(i);
    double left = normalise(row, A.cols) > 0 ? 1 : 0;
    // A pass that cancels much of the row magnifies its rounding errors, and is repeated.
    for (double kept = 0; kept < 0.7;) {
      if (left < kDependent) {
        RandomState random(i);
        for (int j = 0; j < A.cols; ++j) row[j] += random.uniform(-1, 1);
        left = 1;
        normalise(row, A.cols);
      }
      for (int j = 0; j < i; ++j) add_scaled(row, -dot(row, A.row(j), A.cols), A.row(j), A.cols);
      kept = normalise(row, A.cols);
      left *= kept;
      if (pace.due(2. * i * A.cols)) co_yield Checkpoint{};
    }
  }
}

// Leaves `pairs` empty unless Lanczos is both the quicker way and accurate.
Run try_lanczos(Matrix scatter, int wanted, Eigenpairs& pairs) {
  const int d = scatter.rows;
  const double scale = scale_to_unit(scatter);
  const SymmetricOperator product{d,
                                  [&](const double* x, double* y) {
                                    for (int i = 0; i < d; ++i) y[i] = dot(scatter.row(i), x, d);
                                  },
                                  1. * d * d};
  const LanczosOptions options{.count = wanted, .tolerance = 1e-13, .max_products = 5. * d};
  LanczosResult result;
  co_await largest_eigenpairs(product, options, result);
  const std::vector<double>& values = result.pairs.values;
  if (!result.converged || values.back() <= kTrustedShare * values.front()) co_return;
  pairs = std::move(result.pairs);
  for (double& value : pairs.values) value *= scale;
}

// The same without forming CᵀC, which costs as much as a product for every seven columns.
Run try_without_scatter(const Matrix& X, const Point& origin, int wanted, SingularPairs& pairs) {
  constexpr int kStartRows = 64;
  const int d = X.cols;
  // A mix of some rows already leans towards the leading vectors.
  Point start(d);
  Point row(d);
  const Point centre = origin.empty() ? Point(d) : origin;
  RandomState random(0);
  for (int i = 0; i < kStartRows; ++i) {
    subtract(X.row(static_cast<int>(random.randint(X.rows))), centre.data(), row.data(), d);
    add_scaled(start.data(), random.uniform(-1, 1), row.data(), d);
  }
  // Products are divided by the trace, so that their squares cannot overflow.
  double trace = 0;
  const SymmetricOperator product{d, [&](const double* x, double* y) {
                                    scatter_times(X, origin, x, y, trace == 0 ? &trace : nullptr);
                                    for (int j = 0; j < d && trace > 0; ++j) y[j] /= trace;
                                  }};
  const LanczosOptions options{.count = wanted, .max_products = d / 8.};
  LanczosResult result;
  co_await dominant_eigenpairs(product, start, options, result);
  if (!result.converged) co_return;
  pairs = {std::move(result.pairs), trace};
  for (double& value : pairs.values) value *= trace;
}

// Replaces the pairs from `first` on by those of the data within the span of their vectors.
Run refine(const Matrix& X, const Point& origin, int first, Eigenpairs& pairs) {
  Matrix& vectors = pairs.vectors;
  const Matrix basis(vectors.rows - first, X.cols, {vectors.row(first), vectors.row(vectors.rows)});
  const Point zero;
  Matrix within;
  Matrix scatter;
  Eigenpairs rest;
  co_await project_rows(X, origin, basis, within);
  co_await scatter_matrix(within, zero, scatter);
  co_await all_eigenpairs(std::move(scatter), rest);
  co_await combine_rows(rest.vectors, basis, zero, within);
  std::ranges::copy(rest.values, pairs.values.begin() + first);
  std::ranges::copy(within.data, vectors.row(first));
}

Run tall_pairs(const Matrix& X, const Point& origin, int wanted, SingularPairs& pairs) {
  const bool few = X.cols > 100 && wanted <= X.cols / 16;
  pairs = {};
  if (few) co_await try_without_scatter(X, origin, wanted, pairs);
  if (!pairs.values.empty()) co_return;

  Matrix scatter;
  co_await scatter_matrix(X, origin, scatter);
  for (int j = 0; j < X.cols; ++j) pairs.total += scatter(j, j);
  if (few) co_await try_lanczos(scatter, wanted, pairs);
  if (!pairs.values.empty()) co_return;

  // Refining takes all the vectors.
  const bool some = X.cols > kFewColumns && X.cols <= kManyColumns && wanted <= X.cols / 2;
  if (some) co_await leading_eigenpairs(scatter, wanted, pairs);
  if (!some || pairs.values[wanted - 1] < kTrustedShare * pairs.values[0])
    co_await all_eigenpairs(std::move(scatter), pairs);
  for (int round = 0, first = 0; round < kRefinements; ++round) {
    const double least = kTrustedShare * pairs.values[first];
    while (first < wanted && pairs.values[first] >= least) ++first;
    if (first == wanted || least <= 0) break;
    co_await refine(X, origin, first, pairs);
  }
  for (double& value : pairs.values) value = std::max(value, 0.);
  keep_rows(pairs.vectors, wanted);
}

// The pairs of the data as it lies within the span of the orthonormal rows of `basis`.
Run pairs_within(const Matrix& X, const Point& origin, const Matrix& basis, int wanted,
                 SingularPairs& pairs) {
  const Point zero;
  Matrix coordinates;
  co_await project_rows(X, origin, basis, coordinates);
  co_await tall_pairs(coordinates, zero, wanted, pairs);
  const Matrix turns = std::move(pairs.vectors);
  co_await combine_rows(turns, basis, zero, pairs.vectors);
}

}  // namespace

Run singular_pairs(const Matrix& X, const Point& origin, int wanted, SingularPairs& pairs) {
  if (X.rows >= X.cols) {
    co_await tall_pairs(X, origin, wanted, pairs);
  } else {
    Matrix basis = origin.empty() ? X : shifted(X, origin);
    co_await orthonormalise_rows(basis);
    co_await pairs_within(X, origin, basis, wanted, pairs);
  }
  orient_rows(pairs.vectors);
}

Run sketched_singular_pairs(const Matrix& X, const Point& origin, Sketch sketch,
                            RandomState& random, SingularPairs& pairs) {
  const int shorter = std::min(X.rows, X.cols);
  if (sketch.oversamples >= shorter - sketch.wanted) {
    co_await singular_pairs(X, origin, sketch.wanted, pairs);
    co_return;
  }
  Matrix basis(shorter, sketch.wanted + sketch.oversamples);
  for (double& x : basis.data) x = random.standard_normal();
  basis = transposed(basis);

  // The basis goes back and forth between the spaces of C's rows and of its columns.
  Matrix image;
  const double passes = 2. * sketch.power_iterations + 1;
  for (std::int64_t pass = 0; static_cast<double>(pass) < passes; ++pass) {
    if ((pass % 2 == 0) == (X.rows >= X.cols)) {
      co_await project_rows(X, origin, basis, image);
      basis = transposed(image);
    } else {
      co_await combine_rows(basis, X, origin, image);
      std::swap(basis, image);
    }
    co_await orthonormalise_rows(basis);
    co_yield Checkpoint{static_cast<double>(pass + 1) / (passes + 1)};
  }
  if (X.rows < X.cols) {
    co_await pairs_within(X, origin, basis, sketch.wanted, pairs);
    orient_rows(pairs.vectors);
  } else {
    const Point zero;
    co_await combine_rows(basis, X, origin, image);
    co_await singular_pairs(image, zero, sketch.wanted, pairs);
  }
  pairs.values.resize(sketch.wanted);
  const Point centre = origin.empty() ? Point(X.cols) : origin;
  pairs.total = 0;
  Point offset(X.cols);
  for (int i = 0; i < X.rows; ++i) {
    subtract(X.row(i), centre.data(), offset.data(), X.cols);
    pairs.total += dot(offset.data(), offset.data(), X.cols);
  }
}

void orient_rows(Matrix& vectors) {
  // Entries that differ by rounding alone, as in standardised data of two columns, count as equal.
  constexpr double kLarger = 1 + 1e-12;
  for (int i = 0; i < vectors.rows; ++i) {
    double* row = vectors.row(i);
    double largest = 0;
    for (int j = 0; j < vectors.cols; ++j) {
      if (std::abs(row[j]) > kLarger * std::abs(largest)) largest = row[j];
    }
    for (int j = 0; j < vectors.cols && largest < 0; ++j) row[j] = 0 - row[j];
  }
}

void keep_rows(Matrix& A, int rows) {
  A.rows = rows;
  A.data.resize(static_cast<std::size_t>(rows) * A.cols);
}

}  // namespace cp::inline linalg
