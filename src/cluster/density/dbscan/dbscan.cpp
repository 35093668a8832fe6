#include "cluster/density/dbscan/dbscan.hpp"

#include "cluster/density/dbscan/dbscan_grid.hpp"
#include "cluster/density/dbscan/dbscan_pairs.hpp"
#include "cluster/density/dbscan/dbscan_tree.hpp"

namespace cp::inline cluster {

Run dbscan(const Matrix& X, const DbscanOptions& options, DbscanResult& result) {
  bool solved = false;
  co_await dbscan_on_grid(X, options, result, solved);
  if (solved) co_return;

  NeighbourIndex index;
  co_await index.build(X, options.metric);
  const Matrix& points = index.tree().points();
  TreeTrial against_pairs(points);
  const bool on_trial = kDbscanByPairs != nullptr && can_screen(options.metric, points.cols);
  TreeTrial* trial = on_trial ? &against_pairs : nullptr;
  co_await find_core_points(index, options, result.roles, trial);
  if (!against_pairs.is_lost()) co_await grow_clusters(index, options.eps, result, nullptr, trial);
  if (on_trial && against_pairs.is_lost()) co_await kDbscanByPairs(index.tree(), options, result);
}

}  // namespace cp::inline cluster
