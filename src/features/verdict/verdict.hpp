#pragma once

#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline features {

/// "Are there clusters?" in two sentences, with a link to the fold that has the evidence. It draws
/// nothing unless the points are a user's own table, and the model finds clusters.
void draw_verdict_box(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
