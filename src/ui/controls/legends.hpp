#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline ui {

/// While colours show the true classes, takes a row from the stage for their legend, in which the
/// brush picks its class.
void draw_classes(Ui& ui, UiState& state, Box& stage);

/// Whether the step on show has anything for `draw_legend`.
bool has_legend(const UiState& state);
/// The shapes of core, border, noise and unvisited points, with their counts.
void draw_legend(Ui& ui, const UiState& state, Box row);

}  // namespace cp::inline ui
