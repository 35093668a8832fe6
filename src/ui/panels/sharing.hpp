#pragma once

#include "ui/desk.hpp"

// The browser's half of all this is web/element/share_requests.ts.
namespace cp {

/// The link, iframe code or tag for the Scene, and the choice of what readers get.
void draw_share(Ui& ui, Desk& desk, Column& column);

/// Scene files, and on the full page the way back to earlier work.
void draw_scenes(Ui& ui, Desk& desk, Column& column);

/// In the corner of an embed's plot, once its reader has changed something.
void draw_reset(Ui& ui, Desk& desk, const Box& plot);

}  // namespace cp
