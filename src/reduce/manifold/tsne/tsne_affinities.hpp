#pragma once

#include "linalg/sparse.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline reduce {

/// t-SNE's joint probabilities, below the diagonal, so that they sum to ½. Each point spreads its
/// share over its neighbours by a Gaussian whose width gives that `perplexity`, or the nearest to
/// it that ties allow.
Run joint_probabilities(const NeighbourTable& neighbours, double perplexity, SparseMatrix& joint);

}  // namespace cp::inline reduce
