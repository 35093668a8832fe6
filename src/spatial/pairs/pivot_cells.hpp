#pragma once

#include <tuple>
#include <vector>

#include "core/run.hpp"
#include "spatial/pairs/screen.hpp"

// Rules out pairs of rows from clusters that lie apart, without a look at their columns. Boxes and
// balls overlap in many columns, but the clusters' shadows on the line between them do not.
//
// Each row belongs to the cell of a near *pivot*. For x with the pivot a and y with the pivot b,
// let the *lead* of x be |x − b|² − |x − a|², and that of y be |y − a|² − |y − b|². Their sum is 2
// (x − y)·(a − b), so |x − y| is at least that sum over 2 |a − b|. This holds for any pivots, and
// all its distances are taken at the safe end of the screen's bounds, so it never loses a pair.
// (Connor, Cardillo, Vadicamo and Rabitti, "Hilbert exclusion", 2016.)
namespace cp::inline spatial {

struct PivotCells {
  /// The rows, cell by cell, with near cells side by side. A *group* is one of this screen's.
  Screen screen;
  /// The row that stands at each place of it.
  std::vector<int> order;
  Screen pivot_screen;
  /// For each group, the pivot of its first row. They ascend.
  std::vector<int> pivots;
  /// For each pivot and each group, a floor of its rows' leads.
  Matrix leads;
  /// For each two pivots, a ceiling of twice their distance.
  Matrix spans;

  auto fields() { return std::tie(screen, order, pivot_screen, pivots, leads, spans); }

  /// The first group from `first` on, or else `last`, whose being apart from `group` is not
  /// `apart`. Two groups are *apart* if none of their pairs can be within the longer of their
  /// `reaches`.
  int skip_while(bool apart, int group, int first, int last, const double* reaches) const;
};

/// Takes about √n pivots, and twice screens each row against them.
Run find_cells(const Screen& rows, PivotCells& cells);

}  // namespace cp::inline spatial
