#include "reduce/manifold/lle.hpp"

#include <cmath>
#include <numeric>

#include "linalg/dense.hpp"
#include "linalg/eigen/smallest_eigenpairs.hpp"
#include "linalg/vectors.hpp"
#include "reduce/manifold/embedding.hpp"
#include "reduce/manifold/lle_variants.hpp"

namespace cp::inline reduce {
namespace {

/// The wanted eigenvalues are squares of small residuals, often 1e-10 and less.
constexpr double kShift = 1e-12;

/// The lower triangle of the inner products of the offsets, scaled to a trace of 1, plus `reg`.
Matrix local_products(Matrix offsets, double reg) {
  normalise(offsets.data.data(), count(offsets.data));
  Matrix products(offsets.rows, offsets.rows);
  for (int a = 0; a < offsets.rows; ++a) {
    for (int b = 0; b <= a; ++b) products(a, b) = dot(offsets.row(a), offsets.row(b), offsets.cols);
    products(a, a) += reg;
  }
  return products;
}

/// Solves Cw = 1, given the inverse of C's Cholesky factor, and scales w to a sum of 1.
void solve_weights(const Matrix& factor, double* weights) {
  const int k = factor.rows;
  for (int a = 0; a < k; ++a) {
    const double* row = factor.row(a);
    add_scaled(weights, std::accumulate(row, row + a + 1, 0.0), row, a + 1);
  }
  const double total = std::accumulate(weights, weights + k, 0.0);
  for (int a = 0; a < k; ++a) weights[a] /= total;
}

/// W - I.
SparseMatrix residual_matrix(const NeighbourTable& neighbours, const Matrix& weights) {
  SparseMatrix residuals;
  for (int i = 0; i < weights.rows; ++i) {
    residuals.append(i, -1);
    for (int rank = 0; rank < weights.cols; ++rank) {
      residuals.append(neighbours.row(i, rank), weights(i, rank));
    }
    residuals.end_row();
  }
  return residuals;
}

}  // namespace

Run rebuilding_weights(const Matrix& queries, const Matrix& X, const NeighbourTable& neighbours,
                       double reg, Matrix& weights) {
  const int k = neighbours.distances.cols;
  weights = Matrix(queries.rows, k);
  Pace pace;
  for (int i = 0; i < queries.rows; ++i) {
    const Matrix near = take_rows(X, std::span(neighbours.rows).subspan(i * k, k));
    const auto factor = inverse_cholesky(local_products(shifted(near, queries.point(i)), reg));
    if (!factor) {
      throw Error(Error::kInvalidParameter, {"lle.error.singular", {{"reg", reg}, {"row", i}}});
    }
    solve_weights(*factor, weights.row(i));
    if (pace.due(1.0 * k * k * (k + X.cols + 10))) co_yield Checkpoint{};
  }
}

Matrix weighted_means(const NeighbourTable& neighbours, const Matrix& weights,
                      const Matrix& places) {
  Matrix means(weights.rows, places.cols);
  for (int i = 0; i < weights.rows; ++i) {
    for (int rank = 0; rank < weights.cols; ++rank) {
      add_scaled(means.row(i), weights(i, rank), places.row(neighbours.row(i, rank)), places.cols);
    }
  }
  return means;
}

Run locally_linear_embedding(const Matrix& X, const LleOptions& options, LleResult& result) {
  const NeighbourIndex index(X);
  co_await index.all_nearest(options.n_neighbors, result.neighbours);
  co_await rebuilding_weights(X, X, result.neighbours, options.reg, result.weights);

  const SparseMatrix residuals = residual_matrix(result.neighbours, result.weights);
  SparseMatrix cost;
  co_await sparse_gram(residuals, cost);
  using enum LleOptions::Method;
  if (options.method == modified) {
    co_await modified_cost(X, result.neighbours, options.n_components, cost);
  } else if (options.method != standard) {
    co_await tangent_cost(X, result.neighbours, options.n_components, cost);
  }
  Pieces pieces;
  co_await find_pieces(cost, pieces);
  const LanczosOptions search{.count = options.n_components,
                              .excluded = Matrix(1, X.rows, 1 / std::sqrt(X.rows))};
  LanczosResult found;
  co_await smallest_eigenpairs(cost, pieces.order, kLleFactorBytes, search, found, kShift);

  fix_signs(found.pairs.vectors);
  result.embedding = transposed(found.pairs.vectors);
  const Matrix rebuilt = weighted_means(result.neighbours, result.weights, result.embedding);
  result.error = squared_distance(rebuilt.row(0), result.embedding.row(0), count(rebuilt.data));
  if (options.method != standard)
    result.error = std::accumulate(found.pairs.values.begin(), found.pairs.values.end(), 0.0);
  result.pieces = pieces.size();
  result.converged = found.converged;
}

}  // namespace cp::inline reduce
