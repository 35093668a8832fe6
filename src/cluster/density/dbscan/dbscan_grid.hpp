#pragma once

#include "cluster/density/dbscan/dbscan.hpp"

namespace cp::inline cluster {

/// DBSCAN on cells so small that all points of one are neighbours: a cell with `min_samples` points
/// is all core, and clusters are unions of cells. Leaves `solved` false where the tree does better:
/// beyond two columns, with weights, or where cells would be compared point by point for long.
Run dbscan_on_grid(const Matrix& X, const DbscanOptions& options, DbscanResult& result,
                   bool& solved);

}  // namespace cp::inline cluster
