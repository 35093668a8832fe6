#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline ui {

/// The editing tools, undo, redo, fit and clear, on one row.
void draw_toolbar(Ui& ui, UiState& state, Box row);

}  // namespace cp::inline ui
