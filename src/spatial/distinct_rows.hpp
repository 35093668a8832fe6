#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp::inline spatial {

/// Rows that each stand for some amount of data.
struct WeightedRows {
  Matrix rows;
  std::vector<double> weights;
  /// For each row that `distinct_rows` was given, the one that stands for it; -1 if left out.
  std::vector<int> merged_into;
};

/// Merges equal rows and adds up their weights, which are 1 each if `weights` is empty. Rows keep
/// the order in which they first appear, and those of weight 0 are left out. O(n), by hashing.
Run find_distinct_rows(const Matrix& X, const std::vector<double>& weights, WeightedRows& distinct);
/// The same without checkpoints.
WeightedRows distinct_rows(const Matrix& X, const std::vector<double>& weights = {});

}  // namespace cp::inline spatial
