#pragma once

#include <span>
#include <vector>

#include "core/run.hpp"
#include "spatial/search/neighbours.hpp"
#include "spatial/spanning/merges.hpp"

namespace cp::inline spatial {

/// The minimum spanning tree of the indexed rows, lightest edge first, for `merges_of`. Each edge
/// points away from row 0, as Prim's algorithm would find it from there.
///
/// An edge weighs the distance between its ends. With `core_distances` (one a row, equal for equal
/// rows; or empty) it weighs the greatest of that and their two core distances, which is HDBSCAN's
/// mutual reachability.
///
/// Method: Borůvka's algorithm on a k-d tree, about O(n log n) in few columns. Where the tree
/// prunes too little, one O(n²) pass over the pairs takes over: a sieve if they can be screened, or
/// else Prim's scan. Memory is linear. Ties: of equally heavy edges the shorter comes first, and
/// then the one with the lower pair of row numbers, so the tree is unique.
Run minimum_spanning_tree(const NeighbourIndex& index, std::span<const double> core_distances,
                          std::vector<Edge>& edges);

}  // namespace cp::inline spatial
