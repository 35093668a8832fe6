#pragma once

#include "ui/plot/cloud.hpp"
#include "ui/plot/picture.hpp"

namespace cp::inline ui {

/// `positions` are a step's own, or null.
Space space_of(const Picture& picture, const TablePtr& positions);

/// A picture's points in one frame: where they are, and how large.
class Points {
 public:
  /// `clouds` is as for `Picture::draw`.
  Points(const Picture& picture, Clouds* clouds);

  Pixel at(int row) const;
  void draw_all(Painter& paint, const Theme& theme) const;
  /// Dims the plot, and draws the lit points again.
  void draw_lit(Painter& paint, const Theme& theme) const;

  Space space;
  /// Whether they are on their way between two spaces.
  bool travelling = false;
  float radius = 0;

 private:
  void draw(Painter& paint, const Theme& theme, std::vector<int> rows, Cloud Clouds::* which) const;

  const Picture& picture_;
  Clouds* clouds_;
  Space before_;
};

}  // namespace cp::inline ui
