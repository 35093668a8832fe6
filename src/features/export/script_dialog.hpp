#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// The Scene as a Python or JavaScript program, which the engine writes (analysis/script).
void draw_script_dialog(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
