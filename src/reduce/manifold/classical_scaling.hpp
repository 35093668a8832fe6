#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

// Classical scaling (Torgerson 1952): the points whose inner products best fit a table of
// distances. They are the leading eigenvectors of B = -½ J D² J, where J centres and D² is squared
// entry by entry. Lanczos finds them, and B is never stored. A column whose eigenvalue is not
// positive is zero.
namespace cp::inline reduce {

struct ClassicalScaling {
  Matrix embedding;
  /// Of B, and at least 0.
  std::vector<double> eigenvalues;
  /// The mean of each row of D².
  std::vector<double> mean_squares;
};

/// `distances` is symmetric, with zeros on its diagonal and at least `components` rows.
Run classical_scaling(const Matrix& distances, int components, ClassicalScaling& result);

/// Writes the place of a new point, given its distance to each of the scaled ones.
void place_by_distances(const ClassicalScaling& scaling, const double* distances, double* place);

/// The Frobenius norm of what the embedding leaves out of B, over the number of rows.
double scaling_error(const Matrix& distances, const ClassicalScaling& scaling);

}  // namespace cp::inline reduce
