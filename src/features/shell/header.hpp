#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// The title, and what concerns the whole playground.
void draw_header(Ui& ui, UiState& state, const Box& box);

/// The header's buttons, for a screen that is too narrow for them.
void draw_header_menu(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
