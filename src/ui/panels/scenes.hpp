#pragma once

#include "ui/desk.hpp"

namespace cp {

/// Scene files, and on the full page the way back to earlier work.
void draw_scenes(Ui& ui, Desk& desk, Column& column);

/// In the corner of an embed's plot, once its reader has changed something.
void draw_reset(Ui& ui, Desk& desk, const Box& plot);

}  // namespace cp
