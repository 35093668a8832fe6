#pragma once

#include "app/client/workspace.hpp"
#include "app/view/camera.hpp"

// What a plot asks of its model in each frame, whether or not a fold shows the answer.
namespace cp::inline ui {

/// Asks about the selected points and the probe, whose answers draw on the plot. Returns what there
/// is to say of the probe.
Message ask_about_points(Workspace& workspace, int model);

/// Whether a model that draws no regions of its own can have them worked out.
bool can_survey(const Workspace& workspace, int model);
/// The decision regions within `box`, if `show` names them: rows of left, bottom, right, top and
/// label. Otherwise none.
Value ask_for_regions(Workspace& workspace, int model, const Camera& camera, const Box& box);

}  // namespace cp::inline ui
