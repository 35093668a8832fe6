#pragma once

#include "linalg/eigen/lanczos.hpp"
#include "linalg/sparse.hpp"

namespace cp::inline linalg {

/// The smallest eigenpairs of a positive semi-definite matrix whose entries are of order 1,
/// smallest value first. `order` is that of `find_pieces`.
///
/// Lanczos on the matrix itself is quick when the wanted values lie apart, and on its inverse even
/// when they crowd near zero, but that needs a factorisation. So the first way runs for as long as
/// the factorisation would take, and then gives way to the second, if it fits in `max_bytes`.
/// `shift` is added to the diagonal, so that a singular matrix has an inverse. Values far below it
/// are slow to tell apart.
Run smallest_eigenpairs(const SparseMatrix& A, const std::vector<int>& order, double max_bytes,
                        LanczosOptions options, LanczosResult& result, double shift = 1e-9);

}  // namespace cp::inline linalg
