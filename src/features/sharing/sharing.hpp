#pragma once

#include "ui/ui_state.hpp"

// The browser's half of all this is web/services/share.ts.
namespace cp::inline features {

/// The link, iframe code or tag for the Scene, and the choice of what readers get.
void draw_share(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
