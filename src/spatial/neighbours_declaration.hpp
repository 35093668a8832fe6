#pragma once

#include "declaration/declaration.hpp"
#include "spatial/search/neighbour_graph.hpp"

// Searches among a model's fitted rows, for each row of the argument `X`. If that is none, they are
// for the fitted rows themselves, each of which then leaves itself out.
namespace cp::inline spatial {

/// `X`, or none.
Parameter queries_input();

NeighbourTable fitted_neighbours(const Arguments& arguments, int k, Model& model);
SparseMatrix fitted_neighbours_within(const Arguments& arguments, double radius, Model& model);

/// `kneighbors` and `kneighbors_graph`, for an estimator that has `n_neighbors`.
std::vector<Method> nearest_neighbour_methods();
/// `radius_neighbors` and `radius_neighbors_graph`, for one that has `radius`.
std::vector<Method> radius_neighbour_methods();

Function declare_kneighbors_graph();
Function declare_radius_neighbors_graph();

}  // namespace cp::inline spatial
