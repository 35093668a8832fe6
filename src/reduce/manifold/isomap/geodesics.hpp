#pragma once

#include <vector>

#include "linalg/sparse.hpp"

// Shortest paths in a connected, symmetric graph whose entries are lengths.
namespace cp::inline reduce {

/// The length of the shortest path between every two rows: Dijkstra's search from each, which on
/// meeting an earlier source takes over that source's distances instead of going on through it
/// (Peng, Hu, Zhao and Zhang 2012). Most searches then stay near their source.
Run all_geodesics(const SparseMatrix& graph, Matrix& distances);

/// Lowers each of `distances` to `detour + onward`, where that is less.
void shorten_paths(double* distances, double detour, const double* onward, int size);

/// For each row, the next row on its shortest path to `source`, which is its own.
std::vector<int> paths_to(const SparseMatrix& graph, int source);

}  // namespace cp::inline reduce
