#include "app/tools/plot_tool.hpp"

namespace cp::inline app {
namespace {

void probe(const Stroke& stroke) {
  const Place place = stroke.camera.snap(stroke.to);
  stroke.workspace.presentation.panel_options.set(kProbeOption, Matrix(1, 2, {place.x, place.y}));
}

void remove_probe(Workspace& workspace) {
  workspace.presentation.panel_options.erase(kProbeOption);
}

}  // namespace

const PlotTool kProbeTool{.id = "probe",
                          .edits = false,
                          .needs_table = false,
                          .needs_model = true,
                          .fold = "probe",
                          .drag = probe,
                          .hover = probe,
                          .put_down = remove_probe};

}  // namespace cp::inline app
