#pragma once

#include "features/photo/photo_state.hpp"
#include "features/shell/registry.hpp"

namespace cp::inline features {

/// The state of Photo mode that only the screen needs.
struct Studio {
  Photo photo;
  /// The `photo` that the browser was last asked to decode.
  Value asked;
  /// Whether Download was pressed, and waits for the fit.
  bool wanted = false;
  /// While the result is being saved: the strip of the full picture that is to be repainted next,
  /// and the shot that all of them must come from.
  bool saving = false;
  Strip strip;
  int shot_serial = 0;
  /// How the colour cube is turned, in radians.
  float yaw = 0.5F;
  float pitch = 0.4F;
};

/// Takes a picture that was picked or dropped, in any mode.
void take_photo(Ui& ui, UiState& state);

Scene photo_stand_in(UiState& state, const Scene& scene);
Places draw_photo(Ui& ui, UiState& state, Box box);

}  // namespace cp::inline features
