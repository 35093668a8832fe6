#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline ui {

/// The room to keep for it beside a plot. It does not follow the marks, so that the plot holds
/// still.
float legend_height(const Box& plot);

/// Names each kind of mark that the steps on show draw. A mark's words are the text
/// `<algorithm>.legend.<mark>`, or else `legend.<mark>`.
void draw_legend(Ui& ui, const Workspace& workspace, Box box);

}  // namespace cp::inline ui
