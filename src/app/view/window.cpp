#include "app/view/window.hpp"

#include <cmath>

#include "app/scene/notes.hpp"

namespace cp::inline app {
namespace {

/// A box on the plot that grows to hold what it is given.
struct Extent {
  Place low;
  Place high;

  void hold(Place at, double across = 0, double up = 0) {
    low = {std::min(low.x, at.x - across), std::min(low.y, at.y - up)};
    high = {std::max(high.x, at.x + across), std::max(high.y, at.y + up)};
  }
};

void hold_marks(Extent& extent, const Extent& points, const Marks& marks, bool passing) {
  for (const Centre& centre : marks.centres) extent.hold({centre.at[0], centre.at[1]});
  for (int i = 0; i < marks.handles.rows; ++i)
    extent.hold({marks.handles(i, 0), marks.handles(i, 1)});
  for (const Ellipse& each : marks.ellipses)
    extent.hold({each.at[0], each.at[1]}, 2 * std::sqrt(each.covariance(0, 0)),
                2 * std::sqrt(each.covariance(1, 1)));
  for (const Ball& ball : marks.balls) {
    extent.hold({ball.at[0], ball.at[1]}, ball.radius, ball.radius);
    // A ball that goes from point to point has room at all of them, so that the view holds still.
    if (!passing) continue;
    for (const Place corner : {points.low, points.high})
      extent.hold(corner, ball.radius, ball.radius);
  }
}

}  // namespace

void fit_window(Camera& camera, const Workspace& workspace, int model) {
  const Plotted& plotted = workspace.plotted(model);
  const Table& table = *plotted.table;
  const Scene& scene = workspace.scene();
  const Annotations& own = scene.data.annotations;
  if (plotted.solid() || (table.rows() == 0 && !own.fixed()))
    return camera.fit(table, plotted.axes);
  const auto corner = [&](const Point& at) {
    return table.rows() == 0 ? Place{}
                             : Place{at[plotted.axes.x], count(at) > 1 ? at[plotted.axes.y] : 0};
  };
  const Extent points{corner(table.bounds.low), corner(table.bounds.high)};
  Extent all = points;
  const Track& track = workspace.track(model);
  // Compared plots share one view.
  if (count(scene.models) == 1 && track.shot.frame.positions.empty() && track.shot_table &&
      track.shot_table->lineage == scene.table().lineage) {
    hold_marks(all, points, track.shot.frame.marks, track.shot.step < track.steps);
    for (const Marks* marks : track.answers.marks(scene.data.table))
      hold_marks(all, points, {.balls = marks->balls}, false);
  }
  // The window widens by steps, and at most by the points' own width, so that it seldom moves.
  const double span = std::max(points.high.x - points.low.x, points.high.y - points.low.y);
  const auto beyond = [span](double reach) {
    return span > 0 && reach > 0.03 * span ? std::min(std::ceil(reach / span * 12) / 12, 1.0) * span
                                           : 0;
  };
  all = {{points.low.x - beyond(points.low.x - all.low.x),
          points.low.y - beyond(points.low.y - all.low.y)},
         {points.high.x + beyond(all.high.x - points.high.x),
          points.high.y + beyond(all.high.y - points.high.y)}};
  for (const Note& note : sound_notes(scene)) {
    for (const Value* place : {&note.at, &note.to}) {
      if (!place->is_none())
        all.hold(place_of(plotted, scene.table(), *place), note.radius, note.radius);
    }
  }
  if (!own.x_range.is_none())
    all.low.x = own.x_range.reals()[0], all.high.x = own.x_range.reals()[1];
  if (!own.y_range.is_none())
    all.low.y = own.y_range.reals()[0], all.high.y = own.y_range.reals()[1];
  camera.fit(all.low, all.high);
}

}  // namespace cp::inline app
