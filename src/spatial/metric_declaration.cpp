#include "spatial/metric_declaration.hpp"

#include <array>
#include <numbers>

#include "core/message.hpp"

namespace cp::inline spatial {
namespace {

using std::numbers::pi;

// In the order of `Metric::Kind`.
constexpr std::array kNames{"euclidean", "manhattan", "chebyshev",
                            "minkowski", "cosine",    "haversine"};
// A multiple of 8, so that the corners of a square and a diamond are among them.
constexpr int kCorners = 64;

Point norm_corner(const Metric& metric, const Point& at, double radius, double angle) {
  const double origin[] = {0, 0};
  const double direction[] = {std::cos(angle), std::sin(angle)};
  const double scale = radius / metric.distance(origin, direction, 2);
  return {at[0] + scale * direction[0], at[1] + scale * direction[1]};
}

// Where a great circle leads from `at`, setting out on a bearing.
Point globe_corner(const Point& at, double radius, double bearing) {
  const double arc = std::min(radius, pi);
  const double north = std::sin(arc) * std::cos(bearing);
  const double east = std::sin(arc) * std::sin(bearing);
  const double up = std::sin(at[0]) * std::cos(arc) + std::cos(at[0]) * north;
  const double out = std::cos(at[0]) * std::cos(arc) - std::sin(at[0]) * north;
  return {std::atan2(up, std::hypot(out, east)), at[1] + std::atan2(east, out)};
}

Point wedge_corner(const Point& at, double radius, double reach, int corner) {
  if (corner == 0) return {0, 0};
  const double half = std::acos(std::max(1 - radius, -1.0));
  const double angle = std::atan2(at[1], at[0]) + half * (2.0 * (corner - 1) / (kCorners - 2) - 1);
  const double length = reach > 0 ? reach : 2 * std::hypot(at[0], at[1]);
  return {length * std::cos(angle), length * std::sin(angle)};
}

}  // namespace

Parameter metric_parameter(const char* initial) {
  return parameter("metric", &MetricChoice::name,
                   {.initial = initial,
                    .choices = {kNames.begin(), kNames.end()},
                    .control = {.place = Control::Place::more},
                    .playground = "euclidean"});
}

Parameter minkowski_p_parameter(Value initial) {
  return parameter("p", &MetricChoice::p,
                   {.types = takes::real | takes::none,
                    .initial = std::move(initial),
                    .range = between(1, kInfinity),
                    .control = {.place = Control::Place::more,
                                .low = 1,
                                .high = 8,
                                .only_if = "metric=minkowski"},
                    .playground = 3});
}

Parameters with_search_hints(Parameters parameters, int leaf_size) {
  parameters.push_back({.name = "algorithm",
                        .initial = "auto",
                        .choices = {"auto", "ball_tree", "kd_tree", "brute"}});
  parameters.push_back(
      {.name = "leaf_size", .types = takes::integer, .initial = leaf_size, .range = at_least(1)});
  parameters.push_back({.name = "n_jobs", .types = takes::integer | takes::none});
  return parameters;
}

Metric metric_of(const MetricChoice& choice) {
  for (int kind = 0; kind < count(kNames); ++kind) {
    if (choice.name == kNames[kind]) return Metric(static_cast<Metric::Kind>(kind), choice.p);
  }
  return {};
}

Metric read_metric(const Arguments& arguments) {
  return metric_of(arguments.read<MetricChoice>());
}

void require_measurable(const Metric& metric, const Matrix& X) {
  if (metric.kind() == Metric::Kind::haversine && X.cols != 2) {
    throw Error(Error::kInvalidData, {"metric.error.haversine_columns", {{"columns", X.cols}}});
  }
  if (metric.kind() != Metric::Kind::cosine) return;
  for (int i = 0; i < X.rows; ++i) {
    if (std::all_of(X.row(i), X.row(i) + X.cols, [](double x) { return x == 0; })) {
      throw Error(Error::kInvalidData, {"metric.error.zero_row", {{"row", i}}});
    }
  }
}

Metric read_metric(const Arguments& arguments, const Matrix& X) {
  const Metric metric = read_metric(arguments);
  require_measurable(metric, X);
  return metric;
}

Ball metric_ball(const Metric& metric, Point at, double radius, double reach) {
  Ball ball{.at = std::move(at), .radius = radius};
  if (count(ball.at) != 2 || metric.kind() == Metric::Kind::euclidean) return ball;
  ball.outline = Matrix(kCorners, 2);
  for (int i = 0; i < kCorners; ++i) {
    const double angle = 2 * pi * i / kCorners;
    const Point corner = !metric.is_angular() ? norm_corner(metric, ball.at, radius, angle)
                         : metric.kind() == Metric::Kind::cosine
                             ? wedge_corner(ball.at, radius, reach, i)
                             : globe_corner(ball.at, radius, angle);
    ball.outline.set_row(i, corner.data());
  }
  return ball;
}

}  // namespace cp::inline spatial
