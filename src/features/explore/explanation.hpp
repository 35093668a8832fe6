#pragma once

#include "app/view/folds.hpp"
#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline features {

/// What an open fold holds.
void draw_fold_body(Ui& ui, UiState& state, Stack& column, const Fold& fold);

/// The pseudo-code, the result's figures and the charts, as far as `panels` asks for them.
void draw_explanation(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
