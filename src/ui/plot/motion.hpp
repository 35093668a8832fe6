#pragma once

#include <vector>

#include "app/track.hpp"
#include "ui/theme.hpp"

namespace cp {

/// How a track's points look, one entry a row of `table`.
struct Looks {
  TablePtr table;
  std::vector<Colour> colours;
  std::vector<Role> shapes;
};

/// Eases the picture from each step to the next. An edit's result shows at once.
class Motion {
 public:
  /// Call on each frame. A new step takes `seconds` to arrive. `by_class` colours the
  /// points by their true classes, if they have any; otherwise spread labels come before clusters.
  void follow(const Track& track, const TablePtr& table, const Theme& theme, double now,
              double seconds, bool by_class = false);

  bool moving() const { return eased_ < 1; }
  /// The step's marks, part of the way there.
  const Marks& marks() const { return marks_; }
  Colour colour(int row) const {
    return moving() && !before_.colours.empty()
               ? mix(before_.colours[row], looks_.colours[row], eased_)
               : looks_.colours[row];
  }
  Role shape(int row) const { return looks_.shapes[row]; }
  /// Where the points were in the step before, if it was in another space; and how far they have
  /// come.
  const Matrix& positions_before() const { return positions_before_; }
  double eased() const { return eased_; }

 private:
  Looks looks_;
  Looks before_;
  Marks marks_;
  Marks marks_before_;
  Matrix positions_;
  Matrix positions_before_;
  const Theme* theme_ = nullptr;
  bool by_class_ = false;
  Value spread_;
  int shot_serial_ = -1;
  int result_serial_ = -1;
  double start_ = 0;
  double seconds_ = 0;
  double eased_ = 1;
};

}  // namespace cp
