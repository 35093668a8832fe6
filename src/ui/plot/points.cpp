#include "ui/plot/points.hpp"

#include <algorithm>
#include <cmath>

namespace cp::inline ui {
namespace {

/// What the plots of a frame may spend on their clouds between them.
constexpr double kStampingMs = 14;
/// A frame that has taken longer than this to lay out, as after a lasso, stamps less.
constexpr double kUsualMs = 8;

int count_within(const Space& space, const Box& box) {
  const Place low = space.camera.to_data({box.left, box.bottom});
  const Place high = space.camera.to_data({box.right, box.top});
  int within = 0;
  for (int row = 0; row < space.table->rows(); ++row) {
    const Place at = space.table->place(row, space.axes);
    within += at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y ? 1 : 0;
  }
  return within;
}

/// Smaller as there are more in view, and on a smaller plot.
float dot_radius(int visible, const Box& box) {
  const float room = std::clamp(std::sqrt(box.width() * box.height()) / 620, 0.75F, 1.15F);
  return std::clamp(4.1F * room * std::pow(400.0F / std::max(visible, 1), 0.2F), 0.7F, 6.0F);
}

}  // namespace

Space space_of(const Picture& picture, const TablePtr& positions) {
  Space space{picture.plotted.table, picture.plotted.axes, picture.camera};
  if (!positions || positions->rows() != space.table->rows()) return space;
  space.camera.fit(*positions, {});
  return {positions, {}, space.camera, true};
}

Points::Points(const Picture& picture, Clouds* clouds)
    : space(space_of(picture, picture.motion.positions())),
      picture_(picture),
      clouds_(clouds),
      before_(space_of(picture, picture.motion.positions_before())) {
  const Box& box = picture.box;
  const bool counted = clouds != nullptr && clouds->counted == space;
  const int visible = counted ? clouds->visible : count_within(space, box);
  if (clouds != nullptr) clouds->counted = space, clouds->visible = visible;
  radius = dot_radius(visible, box);
  travelling = space.table->rows() <= kMostLivelyPoints && picture.motion.moving() &&
               (space.own || before_.own);
  if (!travelling) return;
  radius = std::lerp(dot_radius(count_within(before_, box), box), radius,
                     static_cast<float>(picture.motion.eased()));
}

Pixel Points::at(int row) const {
  const Pixel to = space.at(row);
  if (!travelling) return to;
  const Pixel from = before_.at(row);
  const auto share = static_cast<float>(picture_.motion.eased());
  return {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

void Points::draw(Painter& paint, const Theme& theme, std::vector<int> rows,
                  Cloud Clouds::* which) const {
  const Motion& motion = picture_.motion;
  Swarm swarm{space, picture_.box, motion.looks(), std::move(rows), radius, theme.plot};
  if (clouds_ != nullptr && swarm.size() > kMostLivelyPoints) {
    const double left = kStampingMs - std::clamp(clouds_->late - kUsualMs, 0.0, kStampingMs - 2);
    return paint.add(
        (clouds_->*which).layer(std::move(swarm), left / count(picture_.scene.models)));
  }
  if (clouds_ != nullptr) (clouds_->*which).clear();
  Dots dots;
  dots.radius = radius;
  dots.ground = theme.plot;
  dots.items.reserve(swarm.size());
  // In the plane, points that are not placed yet come first, or they would bury a small batch.
  for (const bool beneath : {true, false}) {
    for (int i = 0; i < swarm.size(); ++i) {
      const int row = swarm.row(i);
      if (beneath != (swarm.looks->colours[row] == theme.unassigned && !picture_.plotted.solid()))
        continue;
      if (const Pixel pixel = at(row); swarm.reach().holds(pixel))
        dots.items.push_back({pixel, motion.colour(row), swarm.looks->shapes[row]});
    }
  }
  paint.dots(std::move(dots));
}

void Points::draw_all(Painter& paint, const Theme& theme) const {
  draw(paint, theme, picture_.plotted.order, &Clouds::all);
}

void Points::draw_lit(Painter& paint, const Theme& theme) const {
  std::vector<int> rows(picture_.lit.begin(), picture_.lit.end());
  std::erase_if(rows, [&](int row) { return row >= space.table->rows(); });
  if (rows.empty()) return clouds_ != nullptr ? clouds_->lit.clear() : void();
  paint.box(picture_.box, faded(theme.plot, 0.7), 0);
  draw(paint, theme, std::move(rows), &Clouds::lit);
}

}  // namespace cp::inline ui
