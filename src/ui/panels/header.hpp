#pragma once

#include "ui/desk.hpp"

namespace cp {

/// The title, and what concerns the whole playground.
void draw_header(Ui& ui, Desk& desk, const Box& box);

/// The header's buttons, for a screen that is too narrow for them.
void draw_header_menu(Ui& ui, Desk& desk, Column& column);

}  // namespace cp
