#pragma once

#include "ui/desk.hpp"

namespace cp {

/// The editing tools, undo, redo, fit and clear, on one row.
void draw_toolbar(Ui& ui, Desk& desk, Box row);

}  // namespace cp
