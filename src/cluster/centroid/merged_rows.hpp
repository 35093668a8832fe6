#pragma once

#include <optional>
#include <vector>

#include "cluster/centroid/cluster_sums.hpp"

namespace cp {

/// The distinct rows of a matrix, each weighing as much as all its copies.
struct MergedRows {
  Matrix points;
  std::vector<double> weights;
  std::vector<int> point_of_row;
};

/// Nothing if the rows repeat too seldom to repay the search. Pixels and counts often repeat.
std::optional<MergedRows> merge_equal_rows(const Matrix& X, Weights weights);

}  // namespace cp
