#pragma once

#include "linalg/sparse.hpp"
#include "spatial/search/neighbours.hpp"

// Graphs that link rows to their neighbours. An entry is the length of a link.
namespace cp::inline spatial {

/// Row i has an entry for each neighbour of point i, taken from row i of `values`.
SparseMatrix neighbour_matrix(const NeighbourTable& table, const Matrix& values);

/// Links each query to the rows within `radius`, nearest first. With `are_indexed`, the queries are
/// the indexed rows, and none links to itself. Refuses more than `most_links`, and as a rule does
/// so before it has stored any.
Run radius_graph(const NeighbourIndex& index, const Matrix& queries, bool are_indexed,
                 double radius, int most_links, SparseMatrix& graph);

/// Makes `links` symmetric and connected, as scikit-learn does: every two of its pieces are joined
/// at their nearest rows. `pieces` is how many there were. Refuses thousands.
Run connect_graph(const Matrix& X, const Metric& metric, SparseMatrix& links, int& pieces);

}  // namespace cp::inline spatial
