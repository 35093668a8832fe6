#include "app/tools/plot_editor.hpp"
#include "app/tools/plot_tool.hpp"

namespace cp::inline app {
namespace {

constexpr float kRadius = 16;

void erase(const Stroke& stroke) {
  Workspace& workspace = stroke.workspace;
  Scene scene = workspace.scene();
  const Axes axes = scene.visible_axes();
  std::vector<int> kept;
  for (int i = 0; i < scene.table().rows(); ++i) {
    if (!stroke.covers(scene.table().place(i, axes), kRadius)) kept.push_back(i);
  }
  if (count(kept) < scene.table().rows()) scene.keep_rows(kept);
  workspace.edit(std::move(scene));

  const Matrix starts = placed_starts(workspace, stroke.model);
  Matrix left(0, 2);
  for (int i = 0; i < starts.rows; ++i) {
    if (!stroke.covers({starts(i, 0), starts(i, 1)}, kRadius)) left.append_row(starts.row(i));
  }
  if (left.rows < starts.rows) place_starts(workspace, stroke.model, left);
}

}  // namespace

const PlotTool kEraseTool{.id = "erase", .common = true, .ring = kRadius, .drag = erase};

}  // namespace cp::inline app
