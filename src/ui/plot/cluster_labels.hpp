#pragma once

#include "ui/plot/points.hpp"

namespace cp::inline ui {

/// Writes each of `Track::names` in the middle of what is in view of its cluster, at the last step.
/// A name that would hide a third of a cluster, or run into that of a larger one or into what is
/// `taken`, steps aside or is left out.
void draw_cluster_labels(Painter& paint, const Theme& theme, const Picture& picture,
                         const Points& points, std::vector<Box>& taken);

}  // namespace cp::inline ui
