#pragma once

#include <span>
#include <vector>

#include "core/story.hpp"

// What the family's stories share.
namespace cp::inline cluster {

inline constexpr int kMostTrails = 200;

/// The first `shown` of the centres, numbered; all of them by default.
Marks centre_marks(const Matrix& centres, int shown = -1);
/// The centres of `path[now]`, with trails through their earlier places.
Marks path_marks(std::span<const Matrix> path, int now);

/// Shows where the next step takes each centre that it moves.
void mark_destinations(Marks& marks, const Matrix& next);

/// The square root of `squared_distance`, for sentences.
double distance_between(const Matrix& a, int row_a, const Matrix& b, int row_b);
/// The farthest that any centre moved.
double longest_move(const Matrix& before, const Matrix& after);

void add_segment(Segments& segments, const Matrix& a, int row_a, const Matrix& b, int row_b,
                 int label);
/// Faint lines from some of the rows, or from all if none are named, to the centres of their
/// labels. Long lists are thinned.
Segments spokes(const Matrix& X, std::span<const int> labels, const Matrix& centres,
                std::span<const int> rows = {});

/// Which centre is nearest to a point, and which comes next.
Insight nearest_centre_insight(const Matrix& X, int row, const Matrix& centres);

}  // namespace cp::inline cluster
