#pragma once

#include "declaration/declaration.hpp"

namespace cp::inline reduce {

Parameter embedding_components_parameter(Member member, Range range = at_least(1));
/// `n_neighbors` and `n_components`, and the hints on how to find neighbours and eigenvectors.
Parameters neighbour_graph_parameters(Member n_neighbors, Member n_components, double tol,
                                      Value max_iter);
Record suggest_neighbour_graph(const Arguments& arguments, const Record& chosen);

/// Refuses a single row, and a number that is not below the number of rows.
void require_below_rows(const char* name, double value, int rows);
/// The most rows that fit in memory, at so many bytes a row and so many an ordered pair of rows.
int rows_within_budget(double row_bytes, double pair_bytes);

}  // namespace cp::inline reduce
