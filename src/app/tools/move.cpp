#include "app/tools/plot_tool.hpp"

namespace cp::inline app {

const PlotTool kMoveTool{.id = "move", .common = true, .grabs_points = true, .grabs_starts = true};
/// What any tool becomes where it does not suit.
const PlotTool kPanTool{
    .id = "pan", .edits = false, .needs_table = false, .offered = [](const Workspace&) {
      return false;
    }};

}  // namespace cp::inline app
