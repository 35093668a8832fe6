#include "ui/plot/cluster_labels.hpp"

#include <map>

#include "core/middle_point.hpp"
#include "ui/plot/names.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

constexpr int kMostLooked = 3000;
constexpr int kMostLabels = 20;
constexpr float kLine = 16;
constexpr TextStyle kLabel{12.5F, true};
constexpr float kAxisRoom = 18;
/// A name that steps aside leaves room for a centroid. These are the ways, in order of preference.
constexpr float kAside = 16;
constexpr Pixel kShifts[] = {{0, 0},  {0, -0.5F}, {0, 0.5F}, {0, -1}, {0, 1}, {1, 0},
                             {-1, 0}, {1, -1},    {-1, -1},  {1, 1},  {-1, 1}};
/// Each later way is worth hiding this much less of the other clusters.
constexpr double kCostOfAShift = 0.01;

struct Places {
  std::vector<double> x;
  std::vector<double> y;

  /// The share of them that a name there would hide.
  double hidden_by(const Box& box) const {
    int hidden = 0;
    for (int i = 0; i < count(x); ++i)
      hidden += box.holds({static_cast<float>(x[i]), static_cast<float>(y[i])}) ? 1 : 0;
    return 1.0 * hidden / std::max(count(x), 1);
  }
};

/// How much of the other clusters a name would hide; infinite if it would bury any cluster.
double trespass(const std::vector<Places>& places, int label, const Box& box) {
  double others = 0;
  for (int each = 0; each < count(places); ++each) {
    const double hidden = places[each].hidden_by(box);
    if (hidden > 1.0 / 3) return INFINITY;
    others += each == label ? 0 : hidden;
  }
  return others;
}

/// A long name breaks after its comma, or else at the first space from near its middle.
std::vector<std::string> lines_of(Painter& paint, const std::string& name, const Box& plot) {
  constexpr float kOneLineUpTo = 130;
  const std::size_t comma = name.find(", ");
  const std::size_t space =
      comma != std::string::npos ? comma + 1 : name.find(' ', name.size() * 2 / 5);
  std::vector<std::string> lines{name};
  if (space != std::string::npos && paint.width(name, kLabel) > kOneLineUpTo)
    lines = {name.substr(0, space), name.substr(space + 1)};
  for (std::string& line : lines)
    line = fitted(paint, line, kLabel, std::min(220.0F, 0.5F * plot.width()));
  return lines;
}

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
    const std::vector<std::string> lines = lines_of(paint, names[label], plot);
    float half = 0;
    for (const std::string& line : lines) half = std::max(half, paint.width(line, kLabel) / 2 + 5);
    const float tall = kLine * count(lines) / 2 + 2;
    Box best;
    double least = INFINITY;
    double distance = 0;
    for (const Pixel shift : kShifts) {
      distance += kCostOfAShift;
      if (distance >= least) break;
      const double x = places[label].x[middle] + shift.x * (half + kAside);
      const Pixel at{
          std::round(std::max(plot.left + half, std::min<float>(x, plot.right - half))),
          std::round(static_cast<float>(places[label].y[middle]) + shift.y * (tall + kAside))};
      const Box box = Box{at.x, at.y, at.x, at.y}.inset(-half, -tall);
      if (box.top < plot.top || box.bottom > plot.bottom - kAxisRoom ||
          std::ranges::any_of(taken, [&](const Box& other) { return overlap(box, other); }))
        continue;
      const double cost = distance + trespass(places, label, box);
      if (cost < least) least = cost, best = box;
    }
    if (best.width() == 0) continue;
    taken.push_back(best);
    paint.box(best, faded(theme.plot, 0.8), 5);
    paint.box({best.left + 4, best.bottom - 2, best.right - 4, best.bottom},
              theme.cluster(track.colours.of(label)), 0);
    for (const std::string& line : lines) {
      const Pixel at = best.cut_top(kLine).centre();
      paint.text({at.x, at.y + 1}, line, theme.text, kLabel, kMiddle);
    }
  }
}

}  // namespace cp::inline ui
