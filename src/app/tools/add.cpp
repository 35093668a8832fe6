#include "app/tools/plot_tool.hpp"

namespace cp::inline app {

const PlotTool kAddTool{.id = "add",
                        .common = true,
                        .grabs_points = true,
                        .grabs_starts = true,
                        .click = [](const Stroke& stroke) {
                          const Place place = stroke.camera.snap(stroke.to);
                          if (!stroke.on_mark) stroke.add_points({&place, 1});
                        }};

}  // namespace cp::inline app
