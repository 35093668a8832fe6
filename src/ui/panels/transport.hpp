#pragma once

#include "ui/desk.hpp"

namespace cp {

/// Back, play, step, end, the scrubber and the speed, on one row.
void draw_transport(Ui& ui, Workspace& workspace, Box row);

}  // namespace cp
