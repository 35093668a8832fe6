#pragma once

#include "core/marks.hpp"

namespace cp::inline spatial {

/// Where a field of two columns crosses `level`, by marching squares, laid out as `Segments::ends`.
/// A value at the level counts as above it, and a cell's mean decides a saddle. O(cells).
Matrix contour(const Heat& field, double level);

/// The places that a field's values stand for, in the order of `values.data`.
Matrix sample_places(const Heat& field);

}  // namespace cp::inline spatial
