#pragma once

#include "ui/desk.hpp"

namespace cp {

/// The Scene as a Python or JavaScript program, which the engine writes (analysis/script).
void draw_script_dialog(Ui& ui, Desk& desk, Column& column);

}  // namespace cp
