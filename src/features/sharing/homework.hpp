#pragma once

#include "features/sharing/handout_state.hpp"
#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline features {

/// The Share dialog's SCORM package and worksheets, for a handout that is an exercise.
void draw_homework(Ui& ui, UiState& state, Stack& column, const Handout& handout);

}  // namespace cp::inline features
