#pragma once

#include <cstdint>
#include <optional>

#include "app/client/workspace.hpp"
#include "app/view/camera.hpp"
#include "core/random.hpp"

namespace cp::inline app {

enum class Tool : std::uint8_t { add, spray, move, erase, starts, select, probe, brush, pan };

/// Whether it changes the Scene, and so is withheld from a plot that is read-only.
constexpr bool edits(Tool tool) {
  return tool < Tool::select || tool == Tool::brush;
}

/// The row within `reach` pixels that is nearest, or -1.
int nearest_row(const Matrix& X, Axes axes, const Camera& camera, Pixel at, float reach);

/// What pressing, dragging and releasing on the plot do, whether by pointer or by keyboard.
/// With most tools, dragging a point or a starting centroid moves it, and dragging the ground pans.
class PlotEditor {
 public:
  static constexpr float kSprayRadius = 26;
  static constexpr float kEraseRadius = 16;

  PlotEditor(Workspace& workspace, int model = 0) : workspace_(workspace), model_(model) {}

  /// `reach` is how near, in pixels, counts as on a point.
  void press(Tool tool, Pixel at, float reach);
  /// Call on every frame while pressed; `seconds` have passed since the last.
  void drag(Pixel to, double seconds);
  void release();
  void cancel();
  bool pressed() const { return action_ != Action::none; }
  /// Whether a drag would do more than pan.
  bool holding() const { return pressed() && action_ != Action::pan; }
  /// Whether it does something even while the pointer rests.
  bool spraying() const { return action_ == Action::spray; }
  /// The row being dragged, or -1.
  int dragged_row() const;

  /// The point within `reach` pixels that is nearest, or -1.
  int point_at(Pixel at, float reach) const;
  /// The starting centroids as they are now, on the axes.
  Matrix handles() const;

  /// Tries a new point there.
  void probe(Pixel at);

  Camera camera;
  /// The true class that the brush gives; -1 takes it away.
  int brush = 0;

 private:
  enum class Action : std::uint8_t { none, pan, point, handle, spray, erase, probe, brush };

  void click();
  void add(std::span<const Place> places);
  void spray(Pixel at, double seconds);
  void erase(Pixel from, Pixel to);
  void paint(Pixel from, Pixel to);
  void set_handles(const Matrix& places);
  bool grab_handle(Pixel at, float reach);

  Workspace& workspace_;
  int model_;
  RandomState random_{0};
  Tool tool_ = Tool::add;
  Action action_ = Action::none;
  Pixel start_;
  Pixel last_;
  bool moved_ = false;
  /// The id of the point, or the row of `grabbed_`, that is held, and where it was taken.
  int held_ = -1;
  Pixel held_from_;
  Matrix grabbed_;
  double spray_owed_ = 0;
};

}  // namespace cp::inline app
