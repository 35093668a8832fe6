#pragma once

#include <span>
#include <vector>

#include "app/scene/table.hpp"

namespace cp::inline app {

/// The rows whose places lie within a closed line, in ascending order. It goes by the winding
/// number, so ground that the line goes round twice is inside. Edges are kept by horizontal bands,
/// so a point is tested against only the few at its height.
std::vector<int> rows_within(const Table& table, Axes axes, std::span<const Place> corners);

}  // namespace cp::inline app
