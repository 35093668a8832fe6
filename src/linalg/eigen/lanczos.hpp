#pragma once

#include <functional>

#include "core/run.hpp"
#include "linalg/eigen/eigenpairs.hpp"

// The largest eigenpairs of a symmetric matrix that is known only by its products: thick-restart
// Lanczos (Wu and Simon 2000), fully reorthogonalised. One start vector sees a repeated eigenvalue
// only once, so searches go on, orthogonal to all that is found, until one finds nothing larger.
// Memory is about 3 × count + 20 vectors. The starts are fixed, so results repeat.
namespace cp::inline linalg {

struct SymmetricOperator {
  int size = 0;
  /// Sets y to Ax.
  std::function<void(const double* x, double* y)> multiply;
  /// The multiplications in one product, which space the checkpoints.
  double cost = 0;
};

struct LanczosOptions {
  /// At most the size less the rows of `excluded`.
  int count = 1;
  /// Orthonormal eigenvectors that are known already, a row each. They are left out of the result.
  Matrix excluded;
  /// The residual |Ax - λx| that counts as converged, as a share of the largest |λ|.
  double tolerance = 1e-11;
  /// After this many products the best estimates so far are returned.
  double max_products = 1e5;
};

struct LanczosResult {
  /// Largest value first.
  Eigenpairs pairs;
  bool converged = true;
};

Run largest_eigenpairs(const SymmetricOperator& A, const LanczosOptions& options,
                       LanczosResult& result);

/// The same in one short search, for a positive semi-definite matrix of trace 1 whose products are
/// dear. It converges only if so little of the trace lies outside the search that no larger value
/// can have been missed. It gives up, with no pairs, as soon as that seems out of reach.
Run dominant_eigenpairs(const SymmetricOperator& A, const Point& start,
                        const LanczosOptions& options, LanczosResult& result);

}  // namespace cp::inline linalg
