#include "app/tools/plot_editor.hpp"
#include "app/tools/plot_tool.hpp"

namespace cp::inline app {
namespace {

bool has_starts(const Workspace& workspace) {
  return plot_parameter(workspace.algorithm()) != nullptr && workspace.table().columns() <= 2;
}

// The first click replaces the starts that the algorithm picked.
void place_start(const Stroke& stroke) {
  Matrix places = placed_starts(stroke.workspace, stroke.model);
  if (!places.empty() && stroke.on_mark) return;
  const Place place = stroke.camera.snap(stroke.to);
  places.append_row(Point{place.x, place.y}.data());
  place_starts(stroke.workspace, stroke.model, places);
}

}  // namespace

const PlotTool kStartsTool{.id = "starts",
                           .needs_model = true,
                           .grabs_starts = true,
                           .offered = has_starts,
                           .click = place_start};

}  // namespace cp::inline app
