#include "ui/plot/picture.hpp"

#include <array>
#include <list>

#include "app/inspection.hpp"
#include "ui/plot/captions.hpp"
#include "ui/plot/names.hpp"

namespace cp {
namespace {

constexpr int kMostNamed = 60;
constexpr int kMostRinged = 400;

/// Where the points are on screen: in the data's space, or else in a step's own.
struct Space {
  const Table& table;
  Axes axes;
  const Matrix& positions;
  Camera camera;

  Space(const Picture& picture, const Matrix& positions)
      : table(*picture.plotted.table),
        axes(picture.plotted.axes),
        positions(positions),
        camera(picture.camera) {
    if (!own()) return;
    const Bounds bounds = bounds_of(positions);
    camera.fit({bounds.low[0], bounds.low[1]}, {bounds.high[0], bounds.high[1]});
  }
  bool own() const { return !positions.empty() && positions.rows == table.rows(); }
  Pixel at(int row) const {
    return camera.to_screen(own() ? Place{positions(row, 0), positions(row, 1)}
                                  : table.place(row, axes));
  }
};

void draw_axes(Painter& paint, const Theme& theme, const Camera& camera, const Box& box,
               bool flat) {
  const Place low = camera.to_data({box.left, box.bottom});
  const Place high = camera.to_data({box.right, box.top});
  const Colour grid = faded(theme.muted, 0.11);
  // Long numbers, such as timestamps, need more room. Both axes get the same, so cells are square.
  double gap = 64 / camera.scale();
  for (const Tick& tick : ticks(low.x, high.x, gap))
    gap = std::max(gap, (paint.width(tick.text, kTiny) + 24) / camera.scale());
  for (const Tick& tick : ticks(low.x, high.x, gap)) {
    const float x = std::round(camera.to_screen({tick.at, 0}).x);
    paint.box({x, box.top, x + 1, box.bottom - 20}, grid, 0);
    const float half = paint.width(tick.text, kTiny) / 2;
    if (x - half > box.left + 4 && x + half < box.right - 4)
      paint.text({x, box.bottom - 10}, tick.text, theme.muted, kTiny, kMiddle);
  }
  for (const Tick& tick : flat ? std::vector<Tick>{{}} : ticks(low.y, high.y, gap)) {
    const float y = std::round(camera.to_screen({0, tick.at}).y);
    if (y < box.top + 7 || y > box.bottom - 26) continue;
    paint.box({box.left + std::max(30.0F, paint.width(tick.text, kTiny) + 14), y, box.right, y + 1},
              flat ? theme.track : grid, 0);
    paint.text({box.left + 8, y + 1}, tick.text, theme.muted, kTiny, kLeft);
  }
}

void draw_regions(Painter& paint, const Theme& theme, const Picture& picture) {
  const Matrix& runs = picture.regions.matrix();
  for (int i = 0; i < runs.rows; ++i) {
    const Pixel low = picture.camera.to_screen({runs(i, 0), runs(i, 1)});
    const Pixel high = picture.camera.to_screen({runs(i, 2), runs(i, 3)});
    const Colour colour = theme.cluster(picture.track.colours.of(static_cast<int>(runs(i, 4))));
    paint.polygon(std::array{low, Pixel{high.x, low.y}, high, Pixel{low.x, high.y}},
                  mix(theme.plot, colour, 0.15), false);
  }
}

/// Smaller as there are more in view, and on a smaller plot.
float dot_radius(int visible, const Box& box) {
  const float room = std::clamp(std::sqrt(box.width() * box.height()) / 620, 0.75F, 1.15F);
  return std::clamp(4.1F * room * std::pow(400.0F / std::max(visible, 1), 0.2F), 0.7F, 6.0F);
}

}  // namespace

Box inside_axes(const Box& plot) {
  return {plot.left + 18, plot.top, plot.right, plot.bottom - 12};
}

int Picture::row_at(Pixel at, float reach) const {
  const Space space(*this, track.shot.frame.positions);
  int nearest = -1;
  for (int row = 0; row < space.table.rows(); ++row) {
    const Pixel own = space.at(row);
    const float distance = std::hypot(own.x - at.x, own.y - at.y);
    if (distance <= reach) reach = distance, nearest = row;
  }
  return nearest;
}

void Picture::draw(Painter& paint, const Theme& theme) const {
  const Table& table = *scene.table;
  const Space space(*this, track.shot.frame.positions);
  const Space before(*this, motion.positions_before());
  const bool travelling = motion.moving() && (space.own() || before.own());
  const auto at = [&](int row) {
    const Pixel to = space.at(row);
    if (!travelling) return to;
    const Pixel from = before.at(row);
    const auto share = static_cast<float>(motion.eased());
    return Pixel{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
  };

  Dots dots;
  dots.ground = theme.plot;
  dots.items.reserve(table.rows());
  const Box near = box.inset(-8, -8);
  for (int i = 0; i < table.rows(); ++i) {
    const int row = plotted.solid() ? plotted.order[i] : i;
    if (const Pixel pixel = at(row); near.holds(pixel))
      dots.items.push_back({pixel, motion.colour(row), motion.shape(row)});
  }
  const float radius = dots.radius = dot_radius(count(dots.items), box);

  const MarkPainter marks{paint, theme, space.camera, track.colours, presentation, box};
  // Spread labels are classes, which have colours of their own.
  const Answer* spread = track.spread();
  const Colours by_number;
  const MarkPainter class_marks{paint, theme, space.camera, by_number, presentation, box};
  const Marks none;
  const bool solid = plotted.solid() && !space.own();
  std::list<Marks> turned;
  const auto seen = [&](const Marks* each) -> const Marks& {
    if (!solid) return *each;
    plotted.turn.carry(turned.emplace_back(*each));
    return turned.back();
  };
  const Marks& step = travelling || spread != nullptr ? none : seen(&motion.marks());
  const Marks& insight = space.own() ? none : seen(&track.insight.marks);
  std::vector<const Marks*> answers;
  if (!space.own()) answers = track.answers.marks(scene.table);
  const bool spreading = spread != nullptr && std::erase(answers, &spread->panel.marks) > 0;
  const Marks& spread_marks = spreading ? seen(&spread->panel.marks) : none;
  for (const Marks*& each : answers) each = &seen(each);
  paint.push_clip(box);
  paint.box(box, theme.plot, 0);
  if (regions.is_array() && !space.own()) draw_regions(paint, theme, *this);
  marks.ground(step);
  for (const Marks* each : answers) marks.ground(*each);
  solid ? draw_cube(paint, theme, *this)
        : draw_axes(paint, theme, space.camera, box, space.table.columns() == 1 && !space.own());
  marks.under_points(step);
  marks.under_points(insight);
  for (const Marks* each : answers) marks.under_points(*each);
  class_marks.under_points(spread_marks);
  // A few points lie over the axes' names, but many would hide them.
  const bool few = table.rows() <= kMostNamed;
  const bool flat = !solid && !space.own();
  const std::vector<Box> taken =
      flat && few ? draw_axis_names(paint, theme, *this) : std::vector<Box>();
  paint.dots(std::move(dots));

  const auto ring = [&](std::span<const int> rows) {
    if (count(rows) > kMostRinged) return;
    for (const int row : rows) {
      if (row < table.rows())
        paint.ring(at(row), radius + 2, faded(theme.text, count(rows) > 3 ? 0.6 : 1),
                   count(rows) > 3 ? 1 : 1.6F);
    }
  };
  if (track.shot_table == scene.table) ring(step.highlighted), ring(insight.highlighted);
  for (const Marks* each : answers) ring(each->highlighted);
  ring(spread_marks.highlighted);
  if (!lit.empty()) {
    paint.box(box, faded(theme.plot, 0.7), 0);
    Dots bright;
    bright.ground = theme.plot;
    bright.radius = radius;
    for (const int row : lit) {
      if (row < table.rows())
        bright.items.push_back({at(row), motion.colour(row), motion.shape(row)});
    }
    paint.dots(std::move(bright));
    if (count(lit) <= 3) ring(lit);
  }
  if (!space.own()) marks.handles(handles);
  marks.over_points(step);
  marks.over_points(insight);
  for (const Marks* each : answers) marks.over_points(*each);
  class_marks.over_points(spread_marks);
  for (const int row : track.selected) {
    if (row >= table.rows()) continue;
    paint.ring(at(row), radius + 5, theme.plot, 4.5F);
    paint.ring(at(row), radius + 5, theme.link, 2.5F);
  }
  const auto names = few ? point_names(table) : std::vector<std::string>();
  std::vector<Pixel> named(names.size());
  for (int row = 0; row < count(names); ++row) named[row] = at(row);
  draw_point_names(paint, theme.text, box, named, names, radius, taken);
  if (flat && !few) draw_axis_names(paint, theme, *this);
  paint.pop_clip();
}

}  // namespace cp
