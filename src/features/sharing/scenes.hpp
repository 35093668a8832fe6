#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// Scene files, and on the full page the way back to earlier work.
void draw_scenes(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
