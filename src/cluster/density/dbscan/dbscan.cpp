#include "cluster/density/dbscan/dbscan.hpp"

#include "cluster/density/dbscan/dbscan_grid.hpp"
#include "cluster/density/dbscan/dbscan_pairs.hpp"
#include "cluster/density/dbscan/dbscan_tree.hpp"
#include "core/share_of_progress.hpp"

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
  Run stage = find_core_points(index, options, result.roles, trial);
  co_await stage;
  if (!against_pairs.is_lost()) {
    stage = grow_clusters(index, options.eps, result, nullptr, trial);
    co_await stage;
  }
  if (on_trial && against_pairs.is_lost())
    co_await as_share(stage.progress(), 1, kDbscanByPairs(index.tree(), options, result));
}

}  // namespace cp::inline cluster
