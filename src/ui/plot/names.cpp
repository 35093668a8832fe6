#include "ui/plot/names.hpp"

#include <algorithm>
#include <limits>

#include "ui/theme.hpp"

namespace cp::inline ui {
namespace {

constexpr float kHalfLine = 7;
/// How much further off a name may stand, with a line to its point.
constexpr float kLeader = 13;
/// The directions from a point to its name, in order of preference.
constexpr Pixel kSides[] = {{1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}};

}  // namespace

bool overlap(const Box& a, const Box& b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

void draw_point_names(Painter& paint, Colour ink, const Box& plot, std::span<const Pixel> points,
                      std::span<const std::string> names, float radius, std::vector<Box> taken) {
  for (int row = 0; row < count(names); ++row) {
    const Pixel point = points[row];
    if (!plot.holds(point)) continue;
    const float half = paint.width(names[row], kSmall) / 2 + 2;
    Box best;
    Pixel lead;
    int least = std::numeric_limits<int>::max();
    for (const float gap : {0.0F, kLeader}) {
      for (const Pixel side : kSides) {
        const Pixel corner{point.x + side.x * (radius + gap), point.y + side.y * (radius + gap)};
        const Pixel at{corner.x + side.x * (half + 1),
                       corner.y + side.y * (kHalfLine + (side.x == 0 ? 2 : 0))};
        const Box box{at.x - half, at.y - kHalfLine, at.x + half, at.y + kHalfLine};
        if (std::ranges::any_of(taken, [&](const Box& other) { return overlap(box, other); }))
          continue;
        // A leader is better than a hidden point, and that is better than a clipped name.
        int cost = (gap > 0 ? 1 : 0) + (plot.inset(half, kHalfLine).holds(at) ? 0 : 1000);
        for (const Pixel other : points)
          cost += box.inset(1 - radius, 1 - radius).holds(other) ? 2 : 0;
        if (cost < least) least = cost, best = box, lead = gap > 0 ? corner : point;
      }
    }
    if (best.width() == 0) continue;
    taken.push_back(best);
    if (lead.x != point.x || lead.y != point.y) paint.segment(point, lead, faded(ink, 0.5));
    paint.text({best.left + 2, best.centre().y}, names[row], ink, kSmall, kLeft);
  }
}

}  // namespace cp::inline ui
