#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline ui {

/// Back, the button that names the next step, Play, the scrubber and the speed, on one row.
void draw_transport(Ui& ui, Workspace& workspace, Box row);

}  // namespace cp::inline ui
