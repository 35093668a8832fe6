#include "ui/plot/cluster_labels.hpp"

#include <map>
#include <numbers>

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
/// A name looks for room along these many rays from the middle of its cluster, in steps of a cell.
constexpr int kRays = 16;
constexpr float kCell = 4;
/// Points within this distance of a name seem to be what it names.
constexpr float kNear = 20;
/// How much further from the middle a name would rather stand than hide one point, or than have
/// only the points of other clusters near it.
constexpr double kCostOfAPoint = 400;
constexpr double kCostOfStrangers = 200;
/// A name may stand this far from its cluster, with a line to it.
constexpr float kFarthest = 90;

struct Places {
  std::vector<double> x;
  std::vector<double> y;

  int within(const Box& box) const {
    int found = 0;
    for (int i = 0; i < count(x); ++i)
      found += box.holds({static_cast<float>(x[i]), static_cast<float>(y[i])}) ? 1 : 0;
    return found;
  }
};

/// Counts the points in any box at once, to the next cell, from a table of running sums.
class Census {
 public:
  Census(const Box& plot, const std::vector<Places>& places)
      : plot_(plot), sums_(cell_of(plot.height()) + 2, cell_of(plot.width()) + 2) {
    for (const auto& [x, y] : places) {
      for (int i = 0; i < count(x); ++i)
        ++sums_(cell_of(y[i] - plot.top) + 1, cell_of(x[i] - plot.left) + 1);
    }
    for (int i = 1; i < sums_.rows; ++i) {
      for (int j = 1; j < sums_.cols; ++j)
        sums_(i, j) += sums_(i - 1, j) + sums_(i, j - 1) - sums_(i - 1, j - 1);
    }
  }

  double within(const Box& box) const {
    const auto before = [&](float x, float y) {
      return sums_(std::min(cell_of(y - plot_.top), sums_.rows - 1),
                   std::min(cell_of(x - plot_.left), sums_.cols - 1));
    };
    return before(box.right + kCell, box.bottom + kCell) - before(box.left, box.bottom + kCell) -
           before(box.right + kCell, box.top) + before(box.left, box.top);
  }

 private:
  static int cell_of(double along) { return static_cast<int>(std::max(along, 0.0) / kCell); }

  Box plot_;
  Matrix sums_;
};

/// The room for names on one plot.
struct Ground {
  const Box& plot;
  /// By label, and last the points of no named cluster.
  const std::vector<Places>& places;
  const std::vector<Box>& taken;
  float radius;
  Census census{plot, places};

  /// The best place on a ray for a name that reaches `half` to each side, and its cost. The ray
  /// ends where the name leaves `reach`.
  std::pair<Box, double> best_along(Pixel from, double angle, Pixel half, const Box& reach) const {
    const Box inner =
        Box{plot.left + kAxisRoom + 6, plot.top, plot.right, plot.bottom - kAxisRoom}.inset(half.x,
                                                                                            half.y);
    std::pair<Box, double> best{{}, INFINITY};
    for (int step = 0; kCell * step < best.second; ++step) {
      const Pixel at{static_cast<float>(from.x + kCell * step * std::cos(angle)),
                     static_cast<float>(from.y + kCell * step * std::sin(angle))};
      if (!overlap(around(at, half.x, half.y), reach)) break;
      const Box box = around({std::round(std::max(inner.left, std::min(at.x, inner.right))),
                              std::round(std::max(inner.top, std::min(at.y, inner.bottom)))},
                             half.x, half.y);
      const double cost = kCell * step + kCostOfAPoint * census.within(box.inset(-radius, -radius));
      if (cost < best.second &&
          std::ranges::none_of(taken, [&](const Box& other) { return overlap(box, other); }))
        best = {box, cost};
    }
    return best;
  }

  /// The share of the points near a box that are of this cluster.
  double own_share(int label, const Box& box) const {
    const Box near = box.inset(-kNear, -kNear);
    return places[label].within(near) / std::max(census.within(near), 1.0);
  }

  bool buries(const Box& box) const {
    return census.within(box) > 0 &&
           std::any_of(places.begin(), places.end() - 1,
                       [&](const Places& each) { return 3 * each.within(box) > count(each.x); });
  }

  /// Empty if there is none.
  Box place_for(int label, Pixel half) const {
    const auto& [x, y] = places[label];
    const int middle = middle_point(x, y);
    const Pixel from{static_cast<float>(x[middle]), static_cast<float>(y[middle])};
    const auto [left, right] = std::ranges::minmax(x);
    const auto [top, bottom] = std::ranges::minmax(y);
    const Box own{static_cast<float>(left), static_cast<float>(top), static_cast<float>(right),
                  static_cast<float>(bottom)};
    Box best;
    double least = INFINITY;
    for (int ray = 0; ray < kRays; ++ray) {
      // The first points up.
      const double angle = std::numbers::pi * (2.0 * ray / kRays - 0.5);
      auto [box, cost] = best_along(from, angle, half, own.inset(-kFarthest, -kFarthest));
      if (cost >= least || buries(box)) continue;
      cost += kCostOfStrangers * (1 - own_share(label, box));
      if (cost < least) least = cost, best = box;
    }
    return best;
  }
};

/// From the edge of a name to the nearest of its points.
void draw_leader(Painter& paint, const Box& name, const Places& own, Colour colour) {
  std::pair<Pixel, Pixel> ends;
  float least = INFINITY;
  for (int i = 0; i < count(own.x); ++i) {
    const Pixel at{static_cast<float>(own.x[i]), static_cast<float>(own.y[i])};
    const Pixel edge{std::clamp(at.x, name.left, name.right),
                     std::clamp(at.y, name.top, name.bottom)};
    const float length = std::hypot(at.x - edge.x, at.y - edge.y);
    if (length < least) least = length, ends = {edge, at};
  }
  paint.segment(ends.first, ends.second, colour, 1.2F);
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
  std::vector<Places> places(names.size() + 1);
  // An uneven stride keeps clear of any pattern in the order of the rows.
  const int stride = rows / kMostLooked;
  for (int row = 0; row < rows; row += 1 + stride + (stride > 0 ? row % 3 : 0)) {
    const int label = track.labels.integers()[row];
    const Pixel at = points.at(row);
    if (!plot.holds(at)) continue;
    const bool named = label >= 0 && label < count(names) && !names[label].empty();
    Places& own = named ? places[label] : places.back();
    own.x.push_back(at.x);
    own.y.push_back(at.y);
  }
  std::multimap<int, int> largest_first;
  for (int label = 0; label < count(names); ++label) {
    if (!places[label].x.empty()) largest_first.emplace(-count(places[label].x), label);
  }
  const Ground ground{plot, places, taken, points.radius};
  int room = std::min(kMostLabels, static_cast<int>(plot.width() * plot.height() / 12'000));
  for (const auto& [size, label] : largest_first) {
    if (room-- <= 0) return;

    const std::vector<std::string> lines = lines_of(paint, names[label], plot);
    float half = 0;
    for (const std::string& line : lines) half = std::max(half, paint.width(line, kLabel) / 2 + 5);
    Box best = ground.place_for(label, {half, kLine * count(lines) / 2 + 2});
    if (best.width() == 0) continue;
    taken.push_back(best);
    const Colour colour = theme.cluster(track.colours.of(label));
    if (ground.own_share(label, best) < 0.5) draw_leader(paint, best, places[label], colour);
    paint.box(best, faded(theme.plot, 0.8), 5);
    paint.box({best.left + 4, best.bottom - 2, best.right - 4, best.bottom}, colour, 0);
    for (const std::string& line : lines) {
      const Pixel at = best.cut_top(kLine).centre();
      paint.text({at.x, at.y + 1}, line, theme.text, kLabel, kMiddle);
    }
  }
}

}  // namespace cp::inline ui
