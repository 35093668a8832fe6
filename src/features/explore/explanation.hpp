#pragma once

#include "ui/ui_state.hpp"
#include "ui/widgets/column.hpp"

namespace cp::inline features {

/// The pseudo-code, the result's figures and the charts, as far as `panels` asks for them.
void draw_explanation(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
