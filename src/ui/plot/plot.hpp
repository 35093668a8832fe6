#pragma once

#include <optional>
#include <string_view>

#include "app/tools/plot_editor.hpp"
#include "ui/plot/picture.hpp"
#include "ui/widgets/ui.hpp"

namespace cp::inline ui {

/// One model's plot: its picture, and the pointer and keys on it.
class Plot {
 public:
  explicit Plot(Workspace& workspace, int model = 0)
      : workspace_(workspace), model_(model), editor_(workspace, model) {}

  void draw(Ui& ui, Box box, const PlotTool& tool, std::span<const int> lit);
  /// For a copy that is never on screen: its picture in another box, with the step that arrived
  /// at the time `start` a share `moment` of the way there.
  Picture pose(const Ui& ui, const Box& box, double start, double moment);
  /// Before a `pose`: takes the legend of the column that colours the points from the top of `box`.
  void draw_colour_legend(const Ui& ui, Box& box);
  /// Shows the same ground as `other`. Returns whether that moved the view.
  bool share_view(const Plot& other);

  /// Shows all the points, now and whenever the plot changes size.
  void fit() { fitted_ = true; }
  bool fitted() const { return fitted_; }
  /// Keeps the view as it is, although the points have changed.
  void hold() { fitted_ = false, data_serial_ = workspace_.data_serial; }
  /// Zooms about a pixel, and then pans. It takes back an edit that a first finger began.
  void pinch(Pixel about, double factor, Pixel by);
  /// A `KeyboardEvent.code`, while the plot has the focus. Returns whether it was used.
  bool key(std::string_view code, bool shift, const PlotTool& tool);
  /// Whether a tool means anything in the present view. One that does not pans, or turns.
  bool suits(const PlotTool& tool) const;
  void cancel() { editor_.cancel(); }
  int& brush() { return editor_.true_class; }
  /// What becomes of a new point at the probe; empty if there is none.
  const Message& probed() const { return probed_; }
  /// When the frame of the time `now` first came to the plot (core/clock.hpp).
  double frame_began(double now);
  Clouds& clouds() { return clouds_; }
  const Box& box() const { return box_; }
  const Camera& camera() const { return editor_.camera; }

  /// For the next frame: a row to ring, and whether the toolbar says what the projection is.
  int pointed = -1;
  bool captioned = false;

 private:
  Picture picture(std::span<const int> lit = {}) const;
  std::optional<double> density_peak() const;
  void follow_pointer(Ui& ui, const PlotTool& tool);
  void draw_cursor(Ui& ui, Pixel at, const PlotTool& tool, bool keyboard) const;
  void draw_lasso(Ui& ui) const;
  void fit_camera();
  std::optional<Pixel> follow_knob(Ui& ui);
  bool withholds(const PlotTool& tool) const;

  Workspace& workspace_;
  int model_;
  PlotEditor editor_;
  Motion motion_;
  std::shared_ptr<const ColumnColours> column_colours_;
  Clouds clouds_;
  Message probed_;
  Value regions_;
  std::array<std::string, 3> axis_names_;
  /// Where a drag that turns the 3-D view began, and the turn at that time.
  std::optional<std::pair<Pixel, Turn>> turning_;
  Box box_;
  bool fitted_ = true;
  int data_serial_ = -1;
  double last_time_ = 0;
  double frame_ = -1;
  double frame_began_ = 0;
  bool by_pointer_ = false;
  std::optional<Pixel> pointer_;
  /// Where keys act, once one has been pressed.
  std::optional<Pixel> key_cursor_;
  /// Where the pointer or the cursor rested when the step changed. It asks nothing until it moves.
  std::optional<Pixel> resting_;
  int step_ = 0;
  /// The point that keys last jumped to.
  int key_row_ = -1;
};

}  // namespace cp::inline ui
