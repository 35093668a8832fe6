#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline ui {

/// While colours show the true classes, takes a row from the stage for their legend, in which the
/// brush picks its class.
void draw_classes(Ui& ui, UiState& state, Box& stage);

}  // namespace cp::inline ui
