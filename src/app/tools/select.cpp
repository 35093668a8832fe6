#include "app/tools/plot_tool.hpp"

namespace cp::inline app {
namespace {

void select_point(const Stroke& stroke) {
  stroke.workspace.toggle_selected(stroke.row);
}

}  // namespace

const PlotTool kSelectTool{.id = "select",
                           .common = true,
                           .edits = false,
                           .needs_table = false,
                           .fold = "point",
                           .click = select_point};

}  // namespace cp::inline app
