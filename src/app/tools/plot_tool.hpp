#pragma once

#include <span>
#include <string_view>

#include "app/client/workspace.hpp"
#include "app/view/camera.hpp"
#include "core/random.hpp"

namespace cp::inline app {

/// What the hand has done on a plot since a tool last heard of it.
struct Stroke {
  Workspace& workspace;
  int model;
  const Camera& camera;
  Pixel from;
  Pixel to;
  /// Seconds since the press, at each end. The press itself begins before 0.
  double began = 0;
  double ended = 0;
  /// The row that was within reach of the press, or -1.
  int row = -1;
  /// Whether the press took hold of a start, a centroid or a point with a name.
  bool on_mark = false;
  /// The true class that the user has picked; -1 is none.
  int true_class = 0;
  RandomState& random;

  /// Whether it came within `radius` pixels of a place.
  bool covers(Place place, float radius) const;
  void add_points(std::span<const Place> places) const;
};

/// One way to work on the plot. Its texts are `tool.<id>` and `tool.<id>_tip`.
struct PlotTool {
  std::string_view id;
  /// Whether it has a button of its own, rather than a place among the other tools.
  bool common = false;
  /// Whether it changes the Scene, and so is withheld from a plot that is read-only.
  bool edits = true;
  /// Whether the plot has to show the table's own columns, and those that the model sees.
  bool needs_table = true;
  bool needs_model = false;
  /// What a drag takes hold of. One that holds nothing pans, unless the tool has a `drag`.
  bool grabs_points = false;
  bool grabs_starts = false;
  /// The radius of a ring round the pointer, in pixels.
  float ring = 0;
  /// Whether `drag` goes on while the pointer rests.
  bool continuous = false;
  /// Whether the plot shows the true classes meanwhile.
  bool shows_classes = false;
  /// The fold that answers it.
  std::string_view fold;

  /// Any of these may be null. `offered` says whether it is of any use now.
  bool (*offered)(const Workspace&) = nullptr;
  void (*click)(const Stroke&) = nullptr;
  void (*drag)(const Stroke&) = nullptr;
  /// With it, a drag draws a lasso. It gets the closed line, in the units of the plot.
  void (*enclose)(const Stroke&, std::span<const Place>) = nullptr;
  void (*hover)(const Stroke&) = nullptr;
  void (*put_down)(Workspace&) = nullptr;
};

#define PLOT_TOOL(name) extern const PlotTool name;
#include "app/tools/tools.def"
#undef PLOT_TOOL

/// Those of tools.def, in its order.
std::span<const PlotTool* const> plot_tools();

}  // namespace cp::inline app
