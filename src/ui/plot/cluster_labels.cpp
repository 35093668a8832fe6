#include "ui/plot/cluster_labels.hpp"

#include <map>

#include "core/middle_point.hpp"
#include "ui/plot/names.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

constexpr int kMostLooked = 3000;
constexpr int kMostLabels = 20;
constexpr float kLine = 21;
constexpr TextStyle kLabel{13, true};

struct Places {
  std::vector<double> x;
  std::vector<double> y;
};

}  // namespace

void draw_cluster_labels(Painter& paint, const Theme& theme, const Picture& picture,
                         const Points& points, std::vector<Box>& taken) {
  const Track& track = picture.track;
  const std::vector<std::string>& names = track.names;
  const int rows = points.space.table->rows();
  if (names.empty() || track.steps == 0 || track.shot.step != track.steps ||
      track.spread() != nullptr || count(track.labels.integers()) != rows)
    return;
  const Box& plot = picture.box;
  std::vector<Places> places(names.size());
  // An uneven stride keeps clear of any pattern in the order of the rows.
  const int stride = rows / kMostLooked;
  for (int row = 0; row < rows; row += 1 + stride + (stride > 0 ? row % 3 : 0)) {
    const int label = track.labels.integers()[row];
    const Pixel at = points.at(row);
    if (label < 0 || label >= count(names) || names[label].empty() || !plot.holds(at)) continue;
    places[label].x.push_back(at.x);
    places[label].y.push_back(at.y);
  }
  std::multimap<int, std::pair<int, int>> largest_first;
  for (int label = 0; label < count(places); ++label) {
    const auto& [x, y] = places[label];
    if (!x.empty()) largest_first.emplace(-count(x), std::pair{label, middle_point(x, y)});
  }
  int room = std::min(kMostLabels, static_cast<int>(plot.width() * plot.height() / 12'000));
  for (const auto& [size, pair] : largest_first) {
    if (room-- <= 0) return;
    const auto [label, middle] = pair;
    const std::string text =
        fitted(paint, names[label], kLabel, std::min(260.0F, 0.6F * plot.width()));
    const float half = paint.width(text, kLabel) / 2 + 5;
    const float x =
        std::max(plot.left + half, std::min<float>(places[label].x[middle], plot.right - half));
    for (const float lines : {0.0F, -1.0F, 1.0F, -2.0F, 2.0F}) {
      const Pixel at{std::round(x),
                     std::round(static_cast<float>(places[label].y[middle]) + lines * kLine)};
      const Box box = Box{at.x, at.y, at.x, at.y}.inset(-half, -10);
      if (box.top < plot.top || box.bottom > plot.bottom ||
          std::ranges::any_of(taken, [&](const Box& other) { return overlap(box, other); }))
        continue;
      taken.push_back(box);
      paint.box(box, faded(theme.plot, 0.82), 5);
      paint.box({box.left + 4, box.bottom - 2, box.right - 4, box.bottom},
                theme.cluster(track.colours.of(label)), 0);
      paint.text({at.x, at.y - 1}, text, theme.text, kLabel, kMiddle);
      break;
    }
  }
}

}  // namespace cp::inline ui
