#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// Whether the page is as a first visit finds it: on data that has the text `<id>.invitation`, with
/// placed starts, and never yet past the first step.
bool invites(const Ui& ui, UiState& state);
void draw_invitation(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
