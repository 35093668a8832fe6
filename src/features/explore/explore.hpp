#pragma once

#include "features/shell/registry.hpp"

namespace cp::inline features {

/// The mode with one plot. With `controls="all"` that is the full playground, whose side panels
/// become tabs as it narrows; otherwise the plot, with the chosen controls in a bar under it.
Places draw_explore(Ui& ui, UiState& state, Box box);

}  // namespace cp::inline features
