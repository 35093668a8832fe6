#include "app/tools/plot_tool.hpp"

namespace cp::inline app {
namespace {

void add_point(const Stroke& stroke) {
  const Place place = stroke.camera.snap(stroke.to);
  if (!stroke.on_mark) stroke.add_points({&place, 1});
}

}  // namespace

const PlotTool kAddTool{
    .id = "add", .common = true, .grabs_points = true, .grabs_starts = true, .click = add_point};

}  // namespace cp::inline app
