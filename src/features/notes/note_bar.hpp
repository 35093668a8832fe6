#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// For the Note tool: takes rows from the top of `stage` to word a note and the step's
/// sentence, and to fix the window.
void draw_note_bar(Ui& ui, UiState& state, Box& stage);

/// Complains of a bad note, once for each set of notes and of points.
void tend_notes(Ui& ui, UiState& state);

}  // namespace cp::inline features
