#pragma once

#include "core/random.hpp"
#include "linalg/sparse.hpp"
#include "spatial/metric.hpp"

// Where UMAP's layout starts. `start` has its shape already.
namespace cp::inline reduce {

/// The leading eigenvectors of the graph's normalised Laplacian (Belkin and Niyogi 2003). Each
/// piece of the graph has its own, around a place that follows its mean row of `X`. A piece with
/// too few points is a random cloud.
Run spectral_start(const SparseMatrix& graph, const Pieces& pieces, const Matrix& X,
                   const Metric& metric, RandomState& random, Matrix& start);

void random_start(RandomState& random, Matrix& start);

/// Makes each column run from 0 to 10, and moves each cell a little, so that no two points
/// coincide.
void stretch_start(RandomState& random, Matrix& start);

}  // namespace cp::inline reduce
