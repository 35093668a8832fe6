#pragma once

#include "features/shell/registry.hpp"

namespace cp::inline features {

bool is_by_hand(const Scene& scene);
const Camera& board_camera(UiState& state);
/// Takes the place of the mode, so that nothing of the fit is on show.
Places draw_by_hand(Ui& ui, UiState& state, Box box);

}  // namespace cp::inline features
