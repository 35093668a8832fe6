#pragma once

#include "ui/ui_state.hpp"

// Labelling another file with the present fit (docs/using/applying.md). The browser reads the file
// as for features/tables, and the engine labels its points (analysis/applying).
namespace cp::inline features {

void draw_apply_dialog(Ui& ui, UiState& state, Stack& column);

/// Once the dialog has been closed, files are opened as tables again.
void tend_apply(Ui& ui, UiState& state);

}  // namespace cp::inline features
