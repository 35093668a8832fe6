#pragma once

#include <functional>
#include <vector>

#include "core/pace.hpp"
#include "core/run.hpp"
#include "spatial/metric.hpp"
#include "spatial/pairs/screen.hpp"

// The pass over all pairs that takes over from a tree in many columns.
namespace cp::inline spatial {

/// Whether a `Screen` of embedded rows bounds their distances, and repays its cost.
inline bool can_screen(const Metric& metric, int columns) {
  return metric.is_squared() && columns >= Screen::kLeastColumns;
}

/// Gives `take`, a block at a time, every pair of a query and a point whose distance is within the
/// query's reach, and a few more. `take` may change the reaches, which are read again now and then,
/// all at once. If the two screens are one, each pair of different rows comes once, the lower
/// first, if it is within the reach of either; near pairs then tend to come early, and clusters
/// that lie apart cost little (pivot_cells.hpp). The blocks are shared among the cores, and come in
/// the same order for any number.
Run find_close_pairs(const Screen& queries, const Screen& points,
                     const std::vector<double>& reaches,
                     std::function<void(const ClosePairs&)> take);

/// Weighs the searches in a tree, one for each row, against that pass.
class TreeTrial {
 public:
  /// Each search keeps `k` rows.
  explicit TreeTrial(const Matrix& points, int k = 0);

  /// Called after each search. Says whether the tree is so far behind that it should be given up.
  bool is_lost() {
    lost_ = lost_ || debt.due(-allowance_);
    return lost_;
  }

  /// The searches add their work to this.
  Pace debt;

 private:
  double allowance_;
  bool lost_ = false;
};

}  // namespace cp::inline spatial
