#pragma once

#include <span>
#include <vector>

#include "spatial/pairs/pivot_cells.hpp"

namespace cp::inline spatial {

/// The bound of `PivotCells`, a whole cell at a time, for rows that move. A cell has the number of
/// its pivot, and the groups of that pivot are its rows wherever they go.
class MovingCells {
 public:
  MovingCells() = default;
  explicit MovingCells(const PivotCells& cells);

  /// Loosens a cell's bounds to hold one of its rows, which has moved.
  void include(const Screen& rows, int row, int cell);
  /// For each cell, a floor of the distances to its rows from a row of `cell`. They are valid until
  /// the next call.
  std::span<const double> floors_from(const Screen& rows, int row, int cell);

 private:
  /// Leaves in `work_` a floor of the row's lead over each pivot.
  void find_leads(const Screen& rows, int row, int cell);

  Screen pivots_;
  Matrix spans_;
  /// For each pivot and each cell, a floor of its rows' leads.
  Matrix leads_;
  std::vector<double> work_;
};

}  // namespace cp::inline spatial
