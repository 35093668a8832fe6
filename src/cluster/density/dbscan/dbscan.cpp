#include "cluster/density/dbscan/dbscan.hpp"

#include "cluster/density/dbscan/dbscan_grid.hpp"
#include "cluster/density/dbscan/dbscan_tree.hpp"

namespace cp::inline cluster {

Run dbscan(const Matrix& X, const DbscanOptions& options, DbscanResult& result) {
  bool solved = false;
  co_await dbscan_on_grid(X, options, result, solved);
  if (solved) co_return;

  NeighbourIndex index;
  co_await index.build(X, options.metric);
  co_await find_core_points(index, options, result.roles);
  co_await grow_clusters(index, options.eps, result, nullptr);
}

}  // namespace cp::inline cluster
