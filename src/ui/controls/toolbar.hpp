#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline ui {

/// The common tools and the way to the others; and undo, redo and fit while they have a use.
void draw_toolbar(Ui& ui, UiState& state, Box row);

/// Every tool with what it does, then Fit, Redo and Clear.
void draw_tools_dialog(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline ui
