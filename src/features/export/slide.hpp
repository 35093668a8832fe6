#pragma once

#include <list>

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// The plots at a size of their own, whatever the screen's: one with its legend and sentence,
/// several with their titles, or the charts that are the figure. They show the ground that was in
/// view when the slide was made.
class Slide {
 public:
  explicit Slide(UiState& state, Pixel size = {960, 540});

  /// `moment` runs from 0, as a step begins to arrive, to 1. Gives `{width, pixels}`, or nothing
  /// if it has to be asked again in the next frame.
  Record photograph(Ui& ui, float ratio, double moment = 1);
  std::string svg(Ui& ui);
  /// `svg`, and a `description` of it for those who cannot see it.
  Record described_svg(Ui& ui);

 private:
  void draw(Painter& paint, const Ui& ui, double moment, bool at_once);

  UiState& state_;
  Workspace& workspace_;
  Pixel size_;
  std::string description_;
  Surface surface_;
  std::list<Plot> plots_;
  /// The plots' own time, in which each step takes 1 to arrive.
  double clock_ = 0;
  int shot_serial_ = -1;
};

/// Plays the first model's run once, handing each picture to the browser's GIF encoder.
struct Recording {
  explicit Recording(UiState& state);

  /// Takes the next picture if it is due. Returns false once the run is over or has been changed.
  bool advance(Ui& ui, UiState& state);
  double progress() const { return 1.0 * taken / pictures; }

  Slide slide;
  int result_serial;
  /// The step to go back to.
  int step_before;
  /// The steps shown after step 0, evenly spread, and the pictures in which each glides in.
  int stops;
  int glide;
  int pictures;
  int taken = 0;
};

}  // namespace cp::inline features
