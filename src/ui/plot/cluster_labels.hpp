#pragma once

#include "ui/plot/points.hpp"

namespace cp::inline ui {

/// Writes each of `Track::names` by what is in view of its cluster, at the last step: as near to
/// its middle as it can without hiding points, and with a line to it where there could be doubt. A
/// name that would hide a third of a cluster, or run into that of a larger one or into what is
/// `taken`, wherever it stood, is left out.
void draw_cluster_labels(Painter& paint, const Theme& theme, const Picture& picture,
                         const Points& points, std::vector<Box>& taken);

}  // namespace cp::inline ui
