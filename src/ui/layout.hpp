#pragma once

#include "ui/desk.hpp"

namespace cp {

/// Draws the whole element. With `controls="all"` that is the full playground, whose side panels
/// become tabs as it narrows; otherwise the plot, with the chosen controls in a bar under it.
void draw_layout(Ui& ui, Desk& desk, Box box);

}  // namespace cp
