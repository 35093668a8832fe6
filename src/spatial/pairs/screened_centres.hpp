#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "spatial/pairs/screen.hpp"

namespace cp::inline spatial {

/// Finds the nearest of some centres, and measures only those that the screen cannot tell apart.
class ScreenedCentres {
 public:
  /// Whether it is quicker than measuring them all, even if each row must first be screened.
  static bool pays(int centres, int columns) { return centres >= 6 && columns >= 32; }

  /// `centres` must outlive it. The origin is that of the rows' screen.
  ScreenedCentres(const Matrix& centres, Point origin);

  struct Nearest {
    /// The first, on a tie.
    int centre = 0;
    /// Every other centre is at least this much farther.
    double lead = 0;
  };

  /// `x` is the row that `rows` holds at `row`.
  Nearest nearest(const Screen& rows, int row, const double* x);
  const Point& origin() const { return screen_.origin(); }

 private:
  const Matrix& centres_;
  Screen screen_;
  std::vector<double> floors_;
};

}  // namespace cp::inline spatial
