#pragma once

#include "linalg/sparse.hpp"
#include "spatial/search/neighbours.hpp"

// Other costs whose smallest eigenvectors unroll a surface. Each adds up a block for every
// neighbourhood, at O(k³) each. `cost` comes with an entry for every two rows among a point and its
// neighbours, and its values are replaced. There are more neighbours than `components`.
namespace cp::inline reduce {

/// Local tangent space alignment (Zhang and Zha 2004): what the embedding has beyond an affine
/// image of each neighbourhood's principal axes. scikit-learn's Hessian eigenmaps come to the same.
Run tangent_cost(const Matrix& X, const NeighbourTable& neighbours, int components,
                 SparseMatrix& cost);

/// Modified LLE (Zhang and Wang 2006), which rebuilds each point from several sets of weights.
Run modified_cost(const Matrix& X, const NeighbourTable& neighbours, int components,
                  SparseMatrix& cost);

}  // namespace cp::inline reduce
