#pragma once

#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline features {

/// The few-labels answer (analysis/learning/learning.hpp), with a field for each sample's label.
void draw_labelling(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec);

}  // namespace cp::inline features
