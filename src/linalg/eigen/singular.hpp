#pragma once

#include "core/random.hpp"
#include "core/run.hpp"
#include "linalg/eigen/eigenpairs.hpp"

// The leading right singular vectors of C, which is `X` less `origin` (empty for zero) in every
// row. `wanted` is from 1 to the smaller of the rows and the columns.
namespace cp::inline linalg {

/// The eigenpairs of CᵀC: `wanted` vectors, each with its largest entry positive, and at least as
/// many squared singular values (all of them, where they come for free).
struct SingularPairs : Eigenpairs {
  /// The sum of all values, found or not.
  double total = 0;
};

/// Exact, from the eigenvectors of CᵀC, in O(rows × columns × min(rows, columns)). A few vectors of
/// many are found by Lanczos, and if they stand out, without forming CᵀC. Values that drown in the
/// rounding errors of the largest are found again within their own subspace, so squaring costs no
/// accuracy.
Run singular_pairs(const Matrix& X, const Point& origin, int wanted, SingularPairs& pairs);

struct Sketch {
  int wanted = 1;
  int oversamples = 10;
  int power_iterations = 4;
};

/// Approximate: randomised subspace iteration (Halko, Martinsson and Tropp 2011), from the start
/// that scikit-learn draws.
Run sketched_singular_pairs(const Matrix& X, const Point& origin, Sketch sketch,
                            RandomState& random, SingularPairs& pairs);

/// Negates each row whose entry of largest magnitude (the first, of equals) is negative.
void orient_rows(Matrix& vectors);
/// Keeps the first `rows` rows, adding rows of zeros if there are fewer.
void keep_rows(Matrix& A, int rows);

}  // namespace cp::inline linalg
