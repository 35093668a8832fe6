#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// Scene files, and on the full page the way back to earlier work.
void draw_scenes(Ui& ui, UiState& state, Stack& column);

/// In the corner of an embed's plot, once its reader has changed something.
void draw_reset(Ui& ui, UiState& state, const Box& plot);

}  // namespace cp::inline features
