#pragma once

#include "spatial/search/neighbours.hpp"

namespace cp::inline spatial {

/// The neighbours that `index.all_nearest` finds, with the farthest last and the rest in any order.
/// Not ranking them is several times quicker for Euclidean distance in up to three columns.
Run neighbour_sets(const NeighbourIndex& index, int k, NeighbourTable& table);

}  // namespace cp::inline spatial
