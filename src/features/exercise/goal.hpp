#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// For a Scene that is an exercise with a goal: cuts its card from the top of `stage` and draws it.
void draw_goal(Ui& ui, UiState& state, Box& stage);

}  // namespace cp::inline features
