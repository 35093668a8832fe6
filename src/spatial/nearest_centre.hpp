#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

// The nearest of a few centres, by trying each. A tie goes to the first.
namespace cp::inline spatial {

/// For `rows` adjacent points, which of the `candidates` (ascending rows of `centres`) is nearest.
void nearest_among(const double* points, int rows, const Matrix& centres,
                   std::span<const int> candidates, int* labels);

using FourRows = std::array<const double*, 4>;

struct NearestOfFour {
  int centres[4];
  /// The squared distances to those, and to the runners-up.
  double least[4];
  double second[4];
};

/// The same for four points that lie anywhere.
NearestOfFour nearest_of_four(const FourRows& rows, const Matrix& centres,
                              std::span<const int> candidates);

std::vector<int> nearest_centres(const Matrix& X, const Matrix& centres);
/// The same, with checkpoints.
Run find_nearest_centres(const Matrix& X, const Matrix& centres, std::vector<int>& labels);

}  // namespace cp::inline spatial
