#pragma once

#include <memory>
#include <vector>

#include "app/client/track.hpp"
#include "ui/theme.hpp"

namespace cp::inline ui {

/// More points than this neither fade nor travel, and are drawn as a `Cloud`.
inline constexpr int kMostLivelyPoints = 50'000;

class ColumnColours;

/// How a track's points look, one entry a row.
struct Looks {
  std::vector<Colour> colours;
  std::vector<Role> shapes;
};

/// Eases the picture from each step to the next. An edit's result shows at once.
class Motion {
 public:
  /// Call on each frame. A new step takes `seconds` to arrive. `by_class` colours the
  /// points by their true classes, if they have any; otherwise spread labels come before clusters.
  /// A `column` of that table comes before them too.
  void follow(const Track& track, const TablePtr& table, const Theme& theme, double now,
              double seconds, bool by_class = false,
              const std::shared_ptr<const ColumnColours>& column = {});

  bool by_column() const { return column_ != nullptr; }
  bool moving() const { return eased_ < 1; }
  /// The step's marks, part of the way there.
  const Marks& marks() const { return marks_; }
  const std::shared_ptr<const Looks>& looks() const { return looks_; }
  /// A point's colour, part of the way there.
  Colour colour(int row) const {
    return moving() && before_ ? mix(before_->colours[row], looks_->colours[row], eased_)
                               : looks_->colours[row];
  }
  /// Where the points are in this step and were in the one before; null for the data's own space.
  const TablePtr& positions() const { return positions_; }
  const TablePtr& positions_before() const { return positions_before_; }
  double eased() const { return eased_; }

 private:
  TablePtr table_;
  std::shared_ptr<const Looks> looks_;
  std::shared_ptr<const Looks> before_;
  Marks marks_;
  Marks marks_before_;
  TablePtr positions_;
  TablePtr positions_before_;
  Theme theme_{};
  bool by_class_ = false;
  std::shared_ptr<const ColumnColours> column_;
  Value spread_;
  int shot_serial_ = -1;
  int result_serial_ = -1;
  double start_ = 0;
  double seconds_ = 0;
  double eased_ = 1;
};

}  // namespace cp::inline ui
