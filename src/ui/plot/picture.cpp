#include "ui/plot/picture.hpp"

#include <array>
#include <list>

#include "app/tools/plot_editor.hpp"
#include "ui/on_demand.hpp"
#include "ui/plot/captions.hpp"
#include "ui/plot/cluster_labels.hpp"
#include "ui/plot/names.hpp"
#include "ui/plot/notes.hpp"
#include "ui/plot/points.hpp"

namespace cp::inline ui {
namespace {

constexpr int kMostRinged = 400;

void draw_axes(Painter& paint, const Theme& theme, const Camera& camera, const Box& box, bool flat,
               bool ruled) {
  const Place low = camera.to_data({box.left, box.bottom});
  const Place high = camera.to_data({box.right, box.top});
  const Colour grid = faded(theme.muted, 0.11);
  // Long numbers, such as timestamps, need more room. Both axes get the same, so cells are square.
  double gap = 64 / camera.scale();
  for (const Tick& tick : ticks(low.x, high.x, gap))
    gap = std::max(gap, (paint.width(tick.text, kTiny) + 24) / camera.scale());
  for (const Tick& tick : ticks(low.x, high.x, gap)) {
    const float x = std::round(camera.to_screen({tick.at, 0}).x);
    if (ruled) paint.box({x, box.top, x + 1, box.bottom - 20}, grid, 0);
    const float half = paint.width(tick.text, kTiny) / 2;
    if (x - half > box.left + 4 && x + half < box.right - 4)
      paint.text({x, box.bottom - 10}, tick.text, theme.muted, kTiny, kMiddle);
  }
  for (const Tick& tick : flat ? std::vector<Tick>{{}} : ticks(low.y, high.y, gap)) {
    const float y = std::round(camera.to_screen({0, tick.at}).y);
    if (y < box.top + 7 || y > box.bottom - 26) continue;
    if (ruled)
      paint.box(
          {box.left + std::max(30.0F, paint.width(tick.text, kTiny) + 14), y, box.right, y + 1},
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

}  // namespace

Box inside_axes(const Box& plot) {
  return {plot.left + 18, plot.top, plot.right, plot.bottom - 12};
}

int Picture::row_at(Pixel at, float reach) const {
  const Space space = space_of(*this, motion.positions());
  return nearest_row(*space.table->X, space.axes, space.camera, at, reach);
}

void Picture::draw(Painter& paint, const Theme& theme, Clouds* clouds) const {
  const Table& table = scene.table();
  const Points points(*this, clouds);
  const Space& space = points.space;
  const float radius = points.radius;
  const auto at = [&](int row) { return points.at(row); };

  // While the palette stands for a column's values, it must not stand for clusters too.
  Theme of_marks = theme;
  if (motion.by_column()) of_marks.palette.fill(theme.muted);
  const MarkPainter marks{paint,        of_marks, space.camera, track.colours,
                          presentation, box,      density_peak};
  // Spread labels are classes, which have colours of their own.
  const Answer* spread = track.spread();
  const Colours by_number;
  const MarkPainter class_marks{paint, theme, space.camera, by_number, presentation, box};
  const Marks none;
  const bool solid = plotted.solid() && !space.own;
  std::list<Marks> turned;
  const auto seen = [&](const Marks* each) -> const Marks& {
    if (!solid) return *each;
    plotted.turn.carry(turned.emplace_back(*each));
    return turned.back();
  };
  const Marks& step = points.travelling || spread != nullptr ? none : seen(&motion.marks());
  const Marks& insight = space.own ? none : seen(&track.insight.marks);
  std::vector<const Marks*> answers;
  if (!space.own) answers = track.answers.marks(scene.data.table);
  const bool spreading = spread != nullptr && std::erase(answers, &spread->panel.marks) > 0;
  const Marks& spread_marks = spreading ? seen(&spread->panel.marks) : none;
  for (const Marks*& each : answers) each = &seen(each);
  paint.push_clip(box);
  paint.box(box, theme.plot, 0);
  if (regions.is_array() && !space.own && !motion.by_column()) draw_regions(paint, theme, *this);
  marks.ground(step);
  for (const Marks* each : answers) marks.ground(*each);
  const bool on_a_line = space.table->columns() == 1 && !space.own;
  solid ? draw_cube(paint, theme, *this)
        : draw_axes(paint, theme, space.camera, box, on_a_line, true);
  marks.under_points(step);
  marks.under_points(insight);
  for (const Marks* each : answers) marks.under_points(*each);
  class_marks.under_points(spread_marks);
  // A few points lie over the axes' names, but many would hide them.
  const bool few = table.rows() <= kMostNamed;
  const bool flat = !solid && !space.own;
  std::vector<Box> taken = flat && few ? draw_axis_names(paint, theme, *this) : std::vector<Box>();
  points.draw_all(paint, theme);

  const auto ring = [&](std::span<const int> rows) {
    if (count(rows) > kMostRinged) return;
    for (const int row : rows) {
      if (row < table.rows())
        paint.ring(at(row), radius + 2, faded(theme.text, count(rows) > 3 ? 0.6 : 1),
                   count(rows) > 3 ? 1 : 1.6F);
    }
  };
  if (track.shot_table == scene.data.table) ring(step.highlighted), ring(insight.highlighted);
  for (const Marks* each : answers) ring(each->highlighted);
  ring(spread_marks.highlighted);
  points.draw_lit(paint, theme);
  // The axes' numbers have been dimmed with the other points.
  if (!lit.empty() && !solid) draw_axes(paint, theme, space.camera, box, on_a_line, false);
  if (count(lit) <= 3) ring(lit);
  if (pointed >= 0) ring({&pointed, 1});
  if (!space.own) marks.handles(handles);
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
  for (const Centre& centre : step.centres) {
    if (centre.shape != Centre::Shape::numbered) continue;
    const Pixel middle = space.camera.to_screen({centre.at[0], centre.at[1]});
    taken.push_back(around(middle, 11, 11));
  }
  draw_notes(paint, theme, *this, points, taken);
  if (flat && !few) {
    for (const Box& name : draw_axis_names(paint, theme, *this)) taken.push_back(name);
  }
  if (!track.names.empty()) on_demand<draw_cluster_labels>(paint, of_marks, *this, points, taken);
  draw_point_names(paint, theme.text, box, named, names, radius, taken);
  paint.pop_clip();
}

}  // namespace cp::inline ui
