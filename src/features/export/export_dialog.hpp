#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// The labels, the picture and the run, as files.
void draw_export_dialog(Ui& ui, UiState& state, Stack& column);

/// Call it in every frame. Closing the dialog ends a recording.
void tend_recording(Ui& ui, UiState& state);

}  // namespace cp::inline features
