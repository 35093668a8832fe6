#include "pipeline/projection.hpp"

namespace cp::inline pipeline {
namespace {

Point project(const Point& at, Axes axes) {
  return {at[axes.x], count(at) > 1 ? at[axes.y] : 0};
}

void project(Matrix& rows, Axes axes) {
  Matrix flat(0, 2);
  for (int i = 0; i < rows.rows; ++i) flat.append_row(project(rows.point(i), axes).data());
  rows = std::move(flat);
}

// A Gaussian's marginal keeps the matching block of its covariance.
Matrix marginal(const Matrix& covariance, Axes axes) {
  if (covariance.rows == 1) return {2, 2, {covariance(0, 0), 0, 0, covariance(0, 0) / 16}};
  const double across = covariance(axes.x, axes.y);
  return {2, 2, {covariance(axes.x, axes.x), across, across, covariance(axes.y, axes.y)}};
}

}  // namespace

void project(Marks& marks, int columns, Axes axes) {
  if (columns == 2 && axes == Axes{}) return;
  if (columns > 2 || (columns == 2 && axes.x == axes.y)) {
    marks.regions = false;
    marks.balls.clear();
  }
  if (columns > 1) marks.heat = {};
  marks.handles = columns == 1 ? marks.handles : Matrix();
  project(marks.handles, axes);
  for (Centre& centre : marks.centres) {
    centre.at = project(centre.at, axes);
    if (!centre.next.empty()) centre.next = project(centre.next, axes);
  }
  for (Ball& ball : marks.balls) {
    ball.at = project(ball.at, axes);
    project(ball.outline, axes);
  }
  for (Ellipse& ellipse : marks.ellipses) {
    ellipse.at = project(ellipse.at, axes);
    ellipse.covariance = marginal(ellipse.covariance, axes);
  }
  for (Trail& trail : marks.trails) project(trail.places, axes);
  for (Segments& segments : marks.segments) project(segments.ends, axes);
}

}  // namespace cp::inline pipeline
