#pragma once

#include <functional>
#include <span>

#include "features/rows/listing.hpp"
#include "ui/widgets/ui.hpp"

namespace cp::inline features {

/// A listing's cells under their titles. It draws only those in view, and scrolls by wheel, bars,
/// finger and keys. The first column stays while the others scroll.
class Grid {
 public:
  /// Rows of the table that are shown in some way.
  struct Looks {
    /// Those that are ringed on the plot, and the one under the pointer there or -1.
    std::span<const int> ringed;
    int hovered = -1;
    /// The colour of a dot in the first column, or 0.
    std::function<Colour(int row)> dot;
  };
  /// What the user did in one frame. Each is -1 if they did not.
  struct Input {
    int pressed_column = -1;
    int pressed_row = -1;
    /// The row under the pointer, or at the keys' cell.
    int pointed_row = -1;
  };

  Input draw(Ui& ui, Box box, const Listing& listing, const Looks& looks);
  /// Scrolls to a place in the listing in the next frame, and puts the keys there.
  void reveal(int place) { active_row_ = place, revealing_ = true; }
  void rewind() { top_ = 0, active_row_ = std::min(active_row_, 0); }

 private:
  /// Returns whether the active cell was pressed.
  bool take_key(const std::string& key, int page);

  /// The first row in view, and how many columns have scrolled away. Wheels move them by fractions.
  double top_ = 0;
  double left_ = 0;
  /// The cell that has the keys. The titles are row -1.
  int active_row_ = 0;
  int active_column_ = 0;
  bool revealing_ = false;
  /// How far along its thumb a scroll bar is held.
  float grasp_ = 0;
};

}  // namespace cp::inline features
