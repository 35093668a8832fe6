#pragma once

#include "ui/desk.hpp"

namespace cp {

/// The mode with one plot. With `controls="all"` that is the full playground, whose side panels
/// become tabs as it narrows; otherwise the plot, with the chosen controls in a bar under it.
void draw_explore(Ui& ui, Desk& desk, Box box);

}  // namespace cp
