#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// Draws the whole element: its header, its mode and its dialog (features/shell/registry.hpp).
void draw_layout(Ui& ui, UiState& state, Box box);

/// Whether panels go under the plot, rather than beside it.
bool is_stacked(const Box& box);

/// Says whether the last `copy` request worked, if there was one.
void draw_copy_status(Ui& ui, const UiState& state, Stack& column);

}  // namespace cp::inline features
