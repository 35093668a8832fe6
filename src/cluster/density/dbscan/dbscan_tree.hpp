#pragma once

#include <vector>

#include "cluster/density/dbscan/dbscan.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/search/neighbours.hpp"

// DBSCAN in the order of the textbook, for any metric and any number of columns. Given a
// trial, each stage stops unfinished once that is lost.
namespace cp::inline cluster {

/// The order in which things happened.
struct DbscanVisits {
  struct Visit {
    int row = 0;
    /// How many points it brought into its cluster, besides itself.
    int claims = 0;
  };
  /// Every row, once.
  std::vector<Visit> order;
  /// For each row, the visit at which it joined its cluster; the number of rows if it never did.
  std::vector<int> claimed_at;
};

/// Marks every row as core or noise. Counting stops at `min_samples`.
Run find_core_points(const NeighbourIndex& index, const DbscanOptions& options,
                     std::vector<Role>& roles, TreeTrial* trial = nullptr);

/// Goes through the rows, and from each unclaimed core point in `result.roles` grows a cluster,
/// breadth first. Completes `result`, and `visits` unless that is null.
Run grow_clusters(const NeighbourIndex& index, double eps, DbscanResult& result,
                  DbscanVisits* visits, TreeTrial* trial = nullptr);

}  // namespace cp::inline cluster
