#pragma once

#include "ui/desk.hpp"

namespace cp {

/// Draws the whole element: its header, its mode and its dialog (ui/contents.hpp).
void draw_layout(Ui& ui, Desk& desk, Box box);

/// Whether panels go under the plot, rather than beside it.
bool is_stacked(const Box& box);

/// Says whether the last `copy` request worked, if there was one.
void draw_copy_status(Ui& ui, const Desk& desk, Column& column);

}  // namespace cp
