#pragma once

#include "ui/desk.hpp"

namespace cp {

/// Draws the whole element: its header, its mode and its dialog (ui/contents.hpp).
void draw_layout(Ui& ui, Desk& desk, Box box);

/// The mode with one plot. With `controls="all"` that is the full playground, whose side panels
/// become tabs as it narrows; otherwise the plot, with the chosen controls in a bar under it.
void draw_explore(Ui& ui, Desk& desk, Box box);

/// Whether panels go under the plot, rather than beside it.
bool is_stacked(const Box& box);

/// Says whether the last `copy` request worked, if there was one.
void draw_copy_status(Ui& ui, const Desk& desk, Column& column);

}  // namespace cp
