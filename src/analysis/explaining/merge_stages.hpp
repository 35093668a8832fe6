#pragma once

#include <string_view>
#include <vector>

#include "declaration/model.hpp"
#include "spatial/metric.hpp"

// A small hierarchy as a textbook tells it, for tables and exercises.
namespace cp::inline analysis {

/// The clusters between two merges.
struct MergeStage {
  /// The rows of each, ascending, in the order of their first rows.
  std::vector<std::vector<int>> groups;
  /// The two groups that merge next.
  int low = 0;
  int high = 0;
};

/// After some of a fitted tree's merges, but not all.
MergeStage merge_stage(const Model& model, int merges);

/// The distance between two sets of rows, from the definition of the linkage with that name.
double linkage_distance(const Matrix& X, const Metric& metric, std::string_view linkage,
                        const std::vector<int>& a, const std::vector<int>& b);

}  // namespace cp::inline analysis
