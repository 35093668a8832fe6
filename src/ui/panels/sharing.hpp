#pragma once

#include "ui/desk.hpp"

// The browser's half of all this is web/services/share.ts.
namespace cp {

/// The link, iframe code or tag for the Scene, and the choice of what readers get.
void draw_share(Ui& ui, Desk& desk, Column& column);

}  // namespace cp
