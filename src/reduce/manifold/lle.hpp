#pragma once

#include <cstdint>
#include <memory>

#include "core/story.hpp"
#include "spatial/search/neighbours.hpp"

// Locally linear embedding (Roweis and Saul 2000). Each point is written as a weighted mean W of
// its neighbours, and the embedding is the smallest eigenvectors of (I - W)ᵀ(I - W) after the
// constant one, found by Lanczos on a sparse factorisation. Of equally near neighbours, the lower
// row is taken. Each column has length 1, and its entry of largest magnitude is positive.
namespace cp::inline reduce {

/// The most that the factorisation may take.
inline constexpr double kLleFactorBytes = 8e8;

struct LleOptions {
  /// Both are below the number of rows.
  int n_neighbors = 5;
  int n_components = 2;
  double reg = 1e-3;
  /// All but the first are in lle_variants.hpp.
  enum class Method : std::uint8_t { standard, hessian, modified, ltsa };
  Method method = Method::standard;
};

struct LleResult {
  NeighbourTable neighbours;
  /// Laid out as the neighbours. Each row sums to 1.
  Matrix weights;
  Matrix embedding;
  /// The squared distance from each embedded point to its weighted mean, summed. For the other
  /// methods, the sum of the eigenvalues.
  double error = 0;
  int pieces = 1;
  bool converged = true;
};

Run locally_linear_embedding(const Matrix& X, const LleOptions& options, LleResult& result);

/// The weights that best rebuild each query from its `neighbours` in `X`. Refuses a `reg` too small
/// to make them unique.
Run rebuilding_weights(const Matrix& queries, const Matrix& X, const NeighbourTable& neighbours,
                       double reg, Matrix& weights);

/// For each query, the weighted mean of its neighbours' rows of `places`.
Matrix weighted_means(const NeighbourTable& neighbours, const Matrix& weights,
                      const Matrix& places);

std::unique_ptr<Story> lle_story(std::shared_ptr<const Matrix> X, const LleResult& result);

}  // namespace cp::inline reduce
