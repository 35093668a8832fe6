#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// The title, and what concerns the whole playground.
void draw_header(Ui& ui, UiState& state, const Box& box);

/// What is used less, and on a narrow screen the header's own buttons too.
void draw_header_menu(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
