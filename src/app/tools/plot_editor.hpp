#pragma once

#include <cstdint>

#include "app/tools/plot_tool.hpp"

namespace cp::inline app {

/// The row within `reach` pixels that is nearest, or -1.
int nearest_row(const Matrix& X, Axes axes, const Camera& camera, Pixel at, float reach);

/// The starts that someone placed, in two columns. It has no rows if there are none to show.
Matrix placed_starts(const Workspace& workspace, int model);
/// No rows give the choice back to the algorithm.
void place_starts(Workspace& workspace, int model, const Matrix& places);
/// The starts, placed or picked, that the plot draws as diamonds.
Matrix drawn_starts(const Workspace& workspace, int model);

/// What pressing, dragging and releasing on the plot do, whether by pointer or by keyboard.
class PlotEditor {
 public:
  explicit PlotEditor(Workspace& workspace, int model = 0) : workspace_(workspace), model_(model) {}

  /// `reach` is how near, in pixels, counts as on a point.
  void press(const PlotTool& tool, Pixel at, float reach);
  /// Call on every frame while pressed; `seconds` have passed since the last.
  void drag(Pixel to, double seconds);
  void release();
  void cancel();
  void hover(const PlotTool& tool, Pixel at);
  bool pressed() const { return tool_ != nullptr; }
  /// Whether a drag would do more than pan.
  bool holding() const {
    return pressed() &&
           (hold_ != Hold::ground || tool_->drag != nullptr || tool_->enclose != nullptr);
  }
  /// Whether it does something even while the pointer rests.
  bool continuous() const { return pressed() && tool_->continuous; }
  /// The line of a lasso that is being drawn.
  std::span<const Place> lasso() const { return pressed() ? lasso_ : std::span<const Place>(); }
  /// The row being dragged, or -1.
  int dragged_row() const;

  Camera camera;
  /// As in `Stroke`.
  int true_class = 0;

 private:
  enum class Hold : std::uint8_t { ground, point, start };

  void take_hold(Pixel at, float reach);
  Stroke stroke(Pixel from, Pixel to, double began);

  Workspace& workspace_;
  int model_;
  RandomState random_{0};
  const PlotTool* tool_ = nullptr;
  Pixel start_;
  Pixel last_;
  double seconds_ = 0;
  bool moved_ = false;
  int row_ = -1;
  bool on_mark_ = false;
  Hold hold_ = Hold::ground;
  /// The id of the point, or the row of `starts_`, that is held, and where it was taken.
  int held_ = -1;
  Pixel held_from_;
  Matrix starts_;
  std::vector<Place> lasso_;
};

}  // namespace cp::inline app
