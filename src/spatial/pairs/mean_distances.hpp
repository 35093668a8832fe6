#pragma once

#include <vector>

#include "core/run.hpp"
#include "spatial/metric.hpp"

// How far rows are from groups of rows, on average, in many columns.
//
// Euclidean distances come from float64 products about a nearby row, and from differences wherever
// the products would cancel, so each keeps about 12 digits. Among many groups, a `Screen` first
// rules out those that are not a row's nearest. Cosine, correlation and squared Euclidean distance
// need no pairs: their mean is that to the group's centre plus the group's scatter.
namespace cp::inline spatial {

struct MeanDistances {
  /// For each row, the mean distance to the others of its group; 0 if there are none.
  std::vector<double> own;
  /// The least mean distance to another group.
  std::vector<double> nearest;
};

/// Whether `mean_distances` takes this metric and this size.
bool suits_mean_distances(const Metric& metric, const Matrix& points, int groups);

/// The embedded `points` lie group by group. Group g, which may be empty, is from `starts[g]` up to
/// `starts[g + 1]`.
Run mean_distances(const Matrix& points, const std::vector<int>& starts, const Metric& metric,
                   MeanDistances& means);

}  // namespace cp::inline spatial
