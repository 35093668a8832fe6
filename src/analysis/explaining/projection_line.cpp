#include <array>
#include <cmath>
#include <numbers>

#include "analysis/explaining/dimensions.hpp"
#include "analysis/inspection.hpp"
#include "pipeline/pipeline.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline analysis {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

/// The two columns on the plot.
struct PlaneSpread {
  Matrix places{0, 2};
  Point mean;
  double xx = 0;
  double xy = 0;
  double yy = 0;

  PlaneSpread(const Matrix& X, Axes axes) {
    for (int i = 0; i < X.rows; ++i)
      places.append_row(std::array{X(i, axes.x), X(i, axes.y)}.data());
    mean = column_means(places);
    for (int i = 0; i < X.rows; ++i) {
      const double x = places(i, 0) - mean[0];
      const double y = places(i, 1) - mean[1];
      xx += x * x / X.rows;
      xy += x * y / X.rows;
      yy += y * y / X.rows;
    }
  }
  double percent_along(double degrees) const {
    const double c = std::cos(degrees * kDegree);
    const double s = std::sin(degrees * kDegree);
    return as_percent((c * c * xx + 2 * c * s * xy + s * s * yy) / (xx + yy));
  }
  double best_angle() const {
    return std::fmod(std::atan2(2 * xy, xx - yy) / kDegree / 2 + 180, 180);
  }
  Point along(double degrees, double distance) const {
    return {mean[0] + distance * std::cos(degrees * kDegree),
            mean[1] + distance * std::sin(degrees * kDegree)};
  }
};

void draw_line(const PlaneSpread& plane, double angle, Marks& marks) {
  constexpr int kMostDrops = 300;
  const Bounds bounds = bounds_of(plane.places);
  const double longest = bounds.longest_side();
  Segments drops{.style = Segments::Style::faint};
  for (int i = 0; i < plane.places.rows; i += (plane.places.rows - 1) / kMostDrops + 1) {
    const Point at = plane.places.point(i);
    const double distance = (at[0] - plane.mean[0]) * std::cos(angle * kDegree) +
                            (at[1] - plane.mean[1]) * std::sin(angle * kDegree);
    add_line(drops, at, plane.along(angle, distance), -1);
  }
  Segments line{.style = Segments::Style::strong};
  add_line(line, plane.along(angle, -longest), plane.along(angle, longest), -1);
  marks.segments = {std::move(drops), std::move(line)};
  marks.handles = Matrix(0, 2);
  marks.handles.append_row(plane.mean.data());
  marks.handles.append_row(plane.along(angle, longest).data());
}

Run line(const Inquiry& inquiry, Panel& panel) {
  const Prepared& prepared = inquiry.pipeline.prepared;
  const Matrix& X = inquiry.pipeline.viewed().matrix();
  if (prepared.solid || X.cols < 2) co_return panel.notes.push_back({"line.flat"});
  const PlaneSpread plane(X, prepared.axes);
  if (plane.xx + plane.yy == 0) co_return panel.notes.push_back({"line.flat"});
  const double angle = inquiry.option("angle").number();
  const double best = plane.best_angle();
  panel.notes.push_back(
      {"line.note", {{"best", std::round(best)}, {"most", plane.percent_along(best)}}});
  panel.figures = {{"line.figure.kept", plane.percent_along(angle)}};
  Series curve;
  for (int degrees = 0; degrees <= 180; degrees += 2) {
    curve.x.push_back(degrees);
    curve.y.push_back(plane.percent_along(degrees));
  }
  panel.charts = {{.id = "line",
                   .series = {std::move(curve)},
                   .guides = {{.at = angle, .parameter = "angle", .vertical = true, .whole = true}},
                   .x_name = {"line.option.angle"},
                   .y_name = {"line.figure.kept"}}};
  draw_line(plane, angle, panel.marks);
}

}  // namespace

Analysis projection_line_analysis() {
  const Parameter angle{.name = "angle",
                        .types = takes::integer,
                        .initial = 90,
                        .range = between(0, 180),
                        .control = {Control::Place::main, 0, 180}};
  return {{.id = "line", .options = {angle}, .only_if = "linear"}, always, line, true};
}

}  // namespace cp::inline analysis
