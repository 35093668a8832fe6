#pragma once

#include "core/value.hpp"
#include "linalg/sparse.hpp"

// Graphs as users give and get them: `{data, indices, indptr, shape}`, as in SciPy's `csr_matrix`.
namespace cp::inline spatial {

Value graph_value(SparseMatrix graph, int columns);

/// From a parameter that takes a graph or a matrix, whose entries other than 0 are then the links.
/// Refuses one that is not `size` × `size`, or whose parts do not fit together.
SparseMatrix read_graph(const char* name, const Value& given, int size);

}  // namespace cp::inline spatial
