#include "app/tools/plot_tool.hpp"

namespace cp::inline app {
namespace {

constexpr float kRadius = 26;
constexpr double kPointsPerSecond = 70;

void spray(const Stroke& stroke) {
  const auto scatter = [&] { return static_cast<float>(stroke.random.normal(0, kRadius / 2.2)); };
  const auto sprayed = [](double seconds) {
    return seconds < 0 ? -4 : static_cast<int>(seconds * kPointsPerSecond);
  };
  std::vector<Place> places(sprayed(stroke.ended) - sprayed(stroke.began));
  for (Place& place : places)
    place = stroke.camera.snap({stroke.to.x + scatter(), stroke.to.y + scatter()});
  if (!places.empty()) stroke.add_points(places);
}

}  // namespace

const PlotTool kSprayTool{.id = "spray", .ring = kRadius, .continuous = true, .drag = spray};

}  // namespace cp::inline app
