#pragma once

#include "features/exercise/exercise_state.hpp"
#include "features/shell/registry.hpp"

namespace cp::inline features {

const Camera& board_camera(UiState& state);
/// Takes the place of the mode, so that nothing of the fit is on show.
Places draw_by_hand(Ui& ui, UiState& state, Box box);

}  // namespace cp::inline features
