#pragma once

#include <vector>

#include "core/story.hpp"
#include "spatial/metric.hpp"

// What the stories of this family have in common.
namespace cp::inline cluster {

/// A ringed point, its ball if the radius is finite, and spokes to some other rows.
Marks neighbourhood_marks(const Matrix& X, const Metric& metric, int row, double radius, int label,
                          const std::vector<int>& spokes_to);

/// What hovering shows where points have core distances: the ball that holds `min_samples` points.
Marks core_distance_marks(const Matrix& X, const Metric& metric, int row, double core_distance,
                          int label);

/// Adds the line between two rows.
void add_segment(Segments& segments, const Matrix& X, int from, int to, int label);

/// The numbers of clusters and of noise points.
std::vector<Figure> outcome_figures(const std::vector<int>& labels);

}  // namespace cp::inline cluster
