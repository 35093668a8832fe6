#include "app/tools/plot_tool.hpp"

namespace cp::inline app {
namespace {

constexpr float kRadius = 16;

void paint(const Stroke& stroke) {
  Scene scene = stroke.workspace.scene();
  const Table& table = scene.table();
  const Plotted& plotted = stroke.workspace.plotted(stroke.model);
  std::vector<int> rows;
  for (int i = 0; i < table.rows(); ++i) {
    const int present = table.classes.empty() ? -1 : table.classes[i];
    if (present != stroke.true_class && stroke.covers(plotted.place(i), kRadius)) rows.push_back(i);
  }
  if (rows.empty()) return;
  scene.set_points(with_class(table, rows, stroke.true_class));
  stroke.workspace.edit(std::move(scene));
}

}  // namespace

const PlotTool kBrushTool{
    .id = "brush", .needs_table = false, .ring = kRadius, .shows_classes = true, .drag = paint};

}  // namespace cp::inline app
