#pragma once

#include <array>
#include <span>
#include <string>

#include "ui/plot/marks.hpp"
#include "ui/plot/motion.hpp"

namespace cp {

/// Everything that a plot shows, apart from what follows the pointer.
struct Picture {
  const Scene& scene;
  const Track& track;
  const Presentation& presentation;
  const Motion& motion;
  /// For the data's own space.
  const Camera& camera;
  Box box;
  Matrix handles;
  /// Rows that something else, such as a chart, points at.
  std::span<const int> lit;
  /// As `ask_for_regions` gives them.
  Value regions;
  const Plotted& plotted;
  /// For x, y and z; each may be empty.
  std::array<std::string, 3> axis_names;

  void draw(Painter& paint, const Theme& theme) const;
  /// The row of the point within `reach` of a pixel, also in a step's own space; or -1.
  int row_at(Pixel at, float reach) const;
};

/// The part of a plot that is clear of the axes' numbers.
Box inside_axes(const Box& plot);

}  // namespace cp
