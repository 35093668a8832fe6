#pragma once

#include "cluster/density/dbscan/dbscan.hpp"
#include "spatial/search/kd_tree.hpp"

namespace cp::inline cluster {

/// DBSCAN by screening all pairs of the tree's points, for a metric that `can_screen` accepts.
Run dbscan_by_pairs(const KdTree& tree, const DbscanOptions& options, DbscanResult& result);

/// The same, but null in the basic edition (src/editions).
extern decltype(&dbscan_by_pairs) const kDbscanByPairs;

}  // namespace cp::inline cluster
