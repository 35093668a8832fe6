#pragma once

#include <functional>
#include <span>

#include "spatial/search/neighbours.hpp"

namespace cp::inline spatial {

using NearestRecorder = std::function<void(int query, std::span<const Neighbour> nearest)>;

/// Finds the k nearest of the tree's points for each of the embedded `queries` from `first` on, by
/// screening all pairs. They come nearest first, as reduced distances and rows of the tree's input.
/// `queries` may be the tree's own points; then some before `first` may be recorded too.
Run screened_nearest(const KdTree& tree, const Matrix& queries, int first, int k,
                     NearestRecorder record);

/// The same for code that the basic edition holds too, where it is null (src/editions).
extern decltype(&screened_nearest) const kScreenedNearest;

}  // namespace cp::inline spatial
