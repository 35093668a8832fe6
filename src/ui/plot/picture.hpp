#pragma once

#include <array>
#include <span>
#include <string>

#include "ui/plot/cloud.hpp"
#include "ui/plot/marks.hpp"

namespace cp::inline ui {

/// What a plot with many points keeps from one frame to the next.
struct Clouds {
  Cloud all;
  Cloud lit;
  /// How many points were last counted in view, and in which space.
  int visible = 0;
  Space counted;
  /// The milliseconds that this frame has gone on other things, which the clouds make up for.
  double late = 0;
};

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
  /// Rows that something else, such as a chart, points at; or else the selection.
  std::span<const int> lit;
  /// As `ask_for_regions` gives them.
  Value regions;
  const Plotted& plotted;
  /// For x, y and z; each may be empty.
  std::array<std::string, 3> axis_names;
  /// As `MarkPainter` takes it.
  std::optional<double> density_peak;
  /// A row that is pointed at elsewhere, or -1.
  int pointed = -1;

  /// Without `clouds` every point is painted at once, however long that takes.
  void draw(Painter& paint, const Theme& theme, Clouds* clouds) const;
  /// The row of the point within `reach` of a pixel, also in a step's own space; or -1.
  int row_at(Pixel at, float reach) const;
};

/// The part of a plot that is clear of the axes' numbers.
Box inside_axes(const Box& plot);

}  // namespace cp::inline ui
