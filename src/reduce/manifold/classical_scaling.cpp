#include "reduce/manifold/classical_scaling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linalg/eigen/lanczos.hpp"
#include "linalg/vectors.hpp"
#include "reduce/manifold/embedding.hpp"

namespace cp::inline reduce {
namespace {

/// Eigenvalues below this share of the largest are rounding errors.
constexpr double kLeastShare = 1e-12;

double mean_of(const double* x, int size) {
  return std::accumulate(x, x + size, 0.0) / size;
}

void centre_and_scale(const double* x, double factor, int size, double* result) {
  const double mean = mean_of(x, size);
  for (int i = 0; i < size; ++i) result[i] = factor * (x[i] - mean);
}

/// Sets y to D²x. Memory is the bottleneck, so only the lower triangle is read.
void multiply_squares(const Matrix& distances, const double* x, double* y) {
  for (int i = 0; i < distances.rows; ++i) {
    const double* row = distances.row(i);
    const double own = x[i];
    simd::Pair sums[2] = {};
    int j = 0;
    for (; j + 4 <= i; j += 4) {
      for (int half = 0; half < 2; ++half) {
        const int at = j + 2 * half;
        const simd::Pair squares = simd::load(row + at) * simd::load(row + at);
        sums[half] += squares * simd::load(x + at);
        simd::store(y + at, simd::load(y + at) + squares * own);
      }
    }
    y[i] = simd::sum(sums[0] + sums[1]);
    for (; j < i; ++j) {
      y[i] += row[j] * row[j] * x[j];
      y[j] += row[j] * row[j] * own;
    }
  }
}

}  // namespace

Run classical_scaling(const Matrix& distances, int components, ClassicalScaling& result) {
  const int n = distances.rows;
  result = {Matrix(n, components), std::vector<double>(components), std::vector<double>(n)};
  std::vector<double> input(n, 1.0 / n);
  multiply_squares(distances, input.data(), result.mean_squares.data());
  // The search works in this unit, so that its own squares stay finite.
  const double unit = mean_of(result.mean_squares.data(), n);
  if (unit < 1e-300) co_return;

  const auto multiply = [&](const double* x, double* y) {
    centre_and_scale(x, 1 / unit, n, input.data());
    multiply_squares(distances, input.data(), y);
    centre_and_scale(y, -0.5, n, y);
  };
  const SymmetricOperator product{n, multiply, 1.0 * n * n};
  const LanczosOptions options{.count = components, .max_products = 1000.0 + 40.0 * components};
  LanczosResult found;
  co_await largest_eigenpairs(product, options, found);

  auto& [values, vectors] = found.pairs;
  fix_signs(vectors);
  for (int c = 0; c < components && values[c] > kLeastShare * values[0]; ++c) {
    result.eigenvalues[c] = values[c] * unit;
    const double length = std::sqrt(result.eigenvalues[c]);
    for (int i = 0; i < n; ++i) result.embedding(i, c) = length * vectors(c, i);
  }
}

void place_by_distances(const ClassicalScaling& scaling, const double* distances, double* place) {
  const Matrix& embedding = scaling.embedding;
  std::vector<double> products(embedding.rows);
  for (int i = 0; i < embedding.rows; ++i) {
    products[i] = distances[i] * distances[i] - scaling.mean_squares[i];
  }
  centre_and_scale(products.data(), -0.5, embedding.rows, products.data());
  std::fill_n(place, embedding.cols, 0);
  for (int c = 0; c < embedding.cols && scaling.eigenvalues[c] > 0; ++c) {
    const double inverse = 1 / scaling.eigenvalues[c];
    for (int i = 0; i < embedding.rows; ++i) place[c] += products[i] * (embedding(i, c) * inverse);
  }
}

double scaling_error(const Matrix& distances, const ClassicalScaling& scaling) {
  const auto& [embedding, eigenvalues, means] = scaling;
  const int n = distances.rows;
  const double unit = mean_of(means.data(), n);
  if (unit == 0) return 0;
  double total = 0;
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      const double wanted = (means[i] + means[j] - unit - distances(i, j) * distances(i, j)) / 2;
      const double miss = (wanted - dot(embedding.row(i), embedding.row(j), embedding.cols)) / unit;
      total += miss * miss;
    }
  }
  return unit * std::sqrt(total) / n;
}

}  // namespace cp::inline reduce
