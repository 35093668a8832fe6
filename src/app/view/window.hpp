#pragma once

#include "app/client/workspace.hpp"
#include "app/view/camera.hpp"

namespace cp::inline app {

/// Shows the window that the author has fixed, or else the points with their marks and notes.
void fit_window(Camera& camera, const Workspace& workspace, int model);

}  // namespace cp::inline app
