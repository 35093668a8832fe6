#pragma once

#include "ui/ui_state.hpp"
#include "ui/widgets/column.hpp"

namespace cp::inline features {

/// The samples of a few-labels answer (analysis/learning.hpp) with a field for each one's label,
/// and then the answer's charts.
void draw_labelling(Ui& ui, UiState& state, Stack& column, const Answer& answer);

}  // namespace cp::inline features
