#pragma once

#include "core/random.hpp"
#include "spatial/search/neighbours.hpp"

// Nearly all the nearest neighbours of every row, in time near n log n, by nearest-neighbour
// descent (Dong, Charikar and Li 2011): a neighbour's neighbour is likely to be a neighbour. It
// starts from the leaves of a few random trees. Distances have about six digits, and of equally
// distant rows any may be kept.
namespace cp::inline spatial {

/// Whether an exact search of so many rows would take more than a few seconds, and this far less.
bool is_worth_approximating(int rows, int columns, int k, const Metric& metric);

/// The `k` nearest other rows of each, for `k` below the number of rows. `recall` is the share of
/// the true ones that were found, for a random sample of rows that are also searched in full.
Run approximate_neighbours(const Matrix& X, Metric metric, int k, RandomState& random,
                           NeighbourTable& table, double& recall);

}  // namespace cp::inline spatial
