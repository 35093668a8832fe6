#include "app/tools/plot_tool.hpp"

namespace cp::inline app {

const PlotTool kSelectTool{
    .id = "select",
    .common = true,
    .edits = false,
    .needs_table = false,
    .fold = "point",
    .click = [](const Stroke& stroke) { stroke.workspace.toggle_selected(stroke.row); }};

}  // namespace cp::inline app
