#pragma once

#include "core/random.hpp"
#include "reduce/manifold/embedding.hpp"
#include "reduce/manifold/umap/umap_forces.hpp"

namespace cp::inline reduce {

/// Improves `places` by stochastic gradient descent with negative sampling, in float32. Each link
/// that is due pulls its ends together, and then random points push one end away. A few dozen
/// links move at once, and the points that push are seen where the epoch found them.
/// The film's objective is the cross-entropy for each pull, over a fixed sample of the links.
Run lay_out(const SparseMatrix& graph, DescentOptions options, RandomState& random, Matrix& places,
            Film& film);

}  // namespace cp::inline reduce
