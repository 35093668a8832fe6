#include "app/tools/plot_tool.hpp"

#include <algorithm>

namespace cp::inline app {

bool Stroke::covers(Place place, float radius) const {
  const Pixel at = camera.to_screen(place);
  const Pixel along{to.x - from.x, to.y - from.y};
  const Pixel offset{at.x - from.x, at.y - from.y};
  const float length = along.x * along.x + along.y * along.y;
  const float share =
      length > 0 ? std::clamp((offset.x * along.x + offset.y * along.y) / length, 0.0F, 1.0F) : 0;
  const Pixel away{offset.x - share * along.x, offset.y - share * along.y};
  return away.x * away.x + away.y * away.y <= radius * radius;
}

void Stroke::add_points(std::span<const Place> places) const {
  Scene scene = workspace.scene();
  workspace.attempt(
      "points", [&] { scene.set_points(with_added(scene.table(), places, scene.visible_axes())); });
  workspace.edit(std::move(scene));
}

std::span<const PlotTool* const> plot_tools() {
#define PLOT_TOOL(name) &(name),
  static constexpr const PlotTool* kTools[] = {
#include "app/tools/tools.def"
  };
#undef PLOT_TOOL
  return kTools;
}

}  // namespace cp::inline app
