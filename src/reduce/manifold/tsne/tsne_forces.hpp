#pragma once

#include "linalg/sparse.hpp"

// The two halves of t-SNE's gradient, for one to three columns. With ν degrees of freedom, a pair
// at distance d has the closeness t = 1 / (1 + d²/ν) and the weight t^((ν + 1) / 2).
namespace cp::inline reduce {

/// ν, as scikit-learn chooses it.
constexpr int degrees_of_freedom(int columns) {
  return columns == 3 ? 2 : 1;
}

/// Sets row i of `pulls` to the sum of p × t × (yᵢ - yⱼ). `joint` lists each pair once.
Run attraction(const SparseMatrix& joint, const Matrix& places, Matrix& pulls);

struct Repulsion {
  /// Row i is the sum of weight × t × (yᵢ - yⱼ) over all other points.
  Matrix pushes;
  /// The sum of the weights of all ordered pairs.
  double total_weight = 0;
};

/// Walks a k-d tree against itself. Two cells whose widths together subtend at most `angle` act on
/// each other as wholes, through a force and its first derivative (after Dehnen 2002), so the cost
/// is near O(n). An angle of 0 is exact.
Run repulsion(const Matrix& places, double angle, Repulsion& result);

/// The Kullback-Leibler divergence of the embedding's probabilities from `joint`.
Run divergence(const SparseMatrix& joint, const Matrix& places, double total_weight,
               double& result);

}  // namespace cp::inline reduce
