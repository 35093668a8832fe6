#include "spatial/metric_declaration.hpp"

#include <array>
#include <numbers>
#include <numeric>

#include "core/message.hpp"
#include "core/validate.hpp"
#include "declaration/run_hints.hpp"
#include "linalg/dense.hpp"

namespace cp::inline spatial {
namespace {

using std::numbers::pi;

// In the order of `Metric::Kind`.
constexpr std::array kNames{"euclidean",   "manhattan",   "chebyshev",   "minkowski",
                            "cosine",      "haversine",   "correlation", "sqeuclidean",
                            "seuclidean",  "mahalanobis", "hamming",     "canberra",
                            "braycurtis",  "jaccard",     "dice",        "rogerstanimoto",
                            "sokalsneath", "yule",        "precomputed"};
/// The first few.
constexpr int kInPlayground = 6;
/// What rounding may leave of a distance of 0, and between the two ways of a pair, as shares of a
/// table's largest distance.
constexpr double kNearlyZero = 1e-13;
constexpr double kNearlyEqual = 1e-7;
/// For a metric that multiplies a difference by itself or by a weight. Algorithms square distances.
constexpr double kMostFactor = 1e50;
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

[[noreturn]] void refuse_cell(const char* key, const Matrix& X, int row, int column) {
  throw Error(Error::kInvalidData,
              {key, {{"row", row}, {"column", column}, {"value", X(row, column)}}});
}

void require_small_cells(const Matrix& X) {
  const auto huge =
      std::ranges::find_if(X.data, [](double x) { return std::abs(x) > kMostFactor; });
  if (huge == X.data.end()) return;
  const int at = huge - X.data.begin();
  throw Error(Error::kInvalidData, {"error.cell_huge",
                                    {{"name", "X"},
                                     {"row", at / X.cols},
                                     {"column", at % X.cols},
                                     {"value", *huge},
                                     {"limit", kMostFactor}}});
}

void require_directions(const Metric& metric, const Matrix& X) {
  const bool centred = metric.kind() == Metric::Kind::correlation;
  for (int i = 0; i < X.rows; ++i) {
    if (std::count(X.row(i), X.row(i) + X.cols, centred ? X(i, 0) : 0) < X.cols) continue;
    throw Error(Error::kInvalidData,
                {centred ? "library.error.flat_row" : "metric.error.zero_row", {{"row", i}}});
  }
}

Parameters metric_settings() {
  constexpr unsigned kArray = takes::vector | takes::none;
  return {minkowski_p_parameter(),
          parameter("w", &MetricChoice::w, {.types = kArray, .range = between(0, kMostFactor)}),
          parameter("V", &MetricChoice::V, {.types = kArray | takes::matrix}),
          parameter("VI", &MetricChoice::VI, {.types = takes::matrix | takes::none})};
}

MetricChoice with_metric_params(const MetricChoice& choice) {
  Parameters known = metric_settings();
  known.front().initial = choice.p;
  Arguments given;
  given.add("metric_params", known, choice.metric_params.record());
  auto merged = given.read<MetricChoice>();
  merged.name = choice.name;
  return merged;
}

void refuse_unused(const char* name, const Value& given, const std::string& metric, bool is_used) {
  if (is_used || given.is_none()) return;
  throw Error(Error::kInvalidParameter,
              {"library.error.unused_setting", {{"name", name}, {"metric", metric}}});
}

/// An array with so many axes, each as long as there are columns.
const Matrix& setting(const char* name, const Value& given, const std::string& metric, int axes,
                      int columns) {
  if (given.is_none()) {
    throw Error(Error::kInvalidParameter,
                {"library.error.needs_setting", {{"name", name}, {"metric", metric}}});
  }
  require_shape(name, given, std::vector<int>(axes, columns > 0 ? columns : given.shape()[0]));
  return given.matrix();
}

[[noreturn]] void refuse_variances() {
  throw Error(Error::kInvalidParameter, {"library.error.definite", {{"name", "V"}}});
}

Matrix inverse_variances(const MetricChoice& choice, int columns) {
  Matrix weights = setting("V", choice.V, choice.name, 1, columns);
  for (double& weight : weights.data) {
    if (weight < 1 / kMaxMagnitude) refuse_variances();
    weight = 1 / weight;
  }
  return weights;
}

Matrix precision_of(const MetricChoice& choice, int columns) {
  if (choice.V.is_none() || !choice.VI.is_none())
    return setting("VI", choice.VI, choice.name, 2, columns);
  const auto factor = inverse_cholesky(setting("V", choice.V, choice.name, 2, columns));
  if (!factor) refuse_variances();
  return gram(*factor);
}

/// As in scikit-learn, a k-d tree needs a norm and a ball tree the triangle inequality. Cosine and
/// haversine distance suit both here, because they become norms on a sphere.
void require_tree_fits(const Metric& metric, const MetricChoice& choice) {
  using enum Metric::Kind;
  const Metric::Kind kind = metric.kind();
  const bool is_distance = kind != correlation && kind != sqeuclidean && kind != yule;
  const bool fits = choice.algorithm == "ball_tree" ? is_distance : kind <= haversine;
  if (fits || !choice.algorithm.ends_with("_tree")) return;
  throw Error(Error::kInvalidParameter,
              {"library.error.tree", {{"algorithm", choice.algorithm}, {"metric", choice.name}}});
}

/// Returns the largest.
double require_distances(const Matrix& X) {
  const auto [least, largest] = std::minmax_element(X.data.begin(), X.data.end());
  if (*least < -kNearlyZero * std::max(*largest, 1.0)) {
    const int at = least - X.data.begin();
    refuse_cell("metric.error.not_distance", X, at / X.cols, at % X.cols);
  }
  return *largest;
}

}  // namespace

Parameter metric_parameter(const char* initial) {
  Parameter metric{.initial = initial,
                   .choices = {kNames.begin(), kNames.begin() + kInPlayground},
                   .control = {.place = Control::Place::more},
                   .playground = "euclidean",
                   .library_choices = {kNames.begin() + kInPlayground, kNames.end() - 1}};
  for (const char* alias : {"l1", "l2", "cityblock"}) metric.library_choices.emplace_back(alias);
  return parameter("metric", &MetricChoice::name, std::move(metric));
}

Parameter metric_or_table_parameter(const char* initial) {
  Parameter metric = metric_parameter(initial);
  metric.library_choices.emplace_back(kNames.back());
  return metric;
}

Parameter metric_params_parameter() {
  return parameter("metric_params", &MetricChoice::metric_params,
                   {.types = takes::options | takes::none});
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
  parameters.push_back(metric_params_parameter());
  parameters.push_back(
      parameter("algorithm", &MetricChoice::algorithm,
                {.initial = "auto", .choices = {"auto", "ball_tree", "kd_tree", "brute"}}));
  parameters.push_back(
      {.name = "leaf_size", .types = takes::integer, .initial = leaf_size, .range = at_least(1)});
  parameters.push_back(jobs_parameter());
  return parameters;
}

Parameters metric_options() {
  Parameters options = metric_settings();
  options.insert(options.begin(), metric_or_table_parameter());
  options.push_back(jobs_parameter());
  return options;
}

Metric metric_of(MetricChoice choice, int columns) {
  using enum Metric::Kind;
  if (!choice.metric_params.is_none()) choice = with_metric_params(choice);
  const auto found = std::ranges::find(kNames, choice.name);
  const Metric::Kind alias = choice.name == "l2" ? euclidean : manhattan;
  const auto kind =
      found == kNames.end() ? alias : static_cast<Metric::Kind>(found - kNames.begin());
  refuse_unused("w", choice.w, choice.name, kind == minkowski);
  refuse_unused("V", choice.V, choice.name, kind == weighted || kind == mahalanobis);
  refuse_unused("VI", choice.VI, choice.name, kind == mahalanobis);
  if (kind == weighted) return {weighted, 2, inverse_variances(choice, columns)};
  if (kind == mahalanobis) return {mahalanobis, 2, precision_of(choice, columns)};
  if (choice.w.is_none()) return Metric(kind, choice.p);
  return {weighted, choice.p, setting("w", choice.w, choice.name, 1, columns)};
}

Metric read_metric(const Arguments& arguments) {
  return metric_of(arguments.read<MetricChoice>());
}

void require_measurable(const Metric& metric, const Matrix& X) {
  if (metric.kind() == Metric::Kind::haversine && X.cols != 2) {
    throw Error(Error::kInvalidData, {"metric.error.haversine_columns", {{"columns", X.cols}}});
  }
  if (metric.is_angular() && metric.kind() != Metric::Kind::haversine)
    require_directions(metric, X);
  if (metric.is_precomputed()) require_distances(X);
  if (metric.kind() >= Metric::Kind::sqeuclidean && metric.kind() <= Metric::Kind::mahalanobis)
    require_small_cells(X);
}

Metric read_metric(const Arguments& arguments, const Matrix& X) {
  const auto choice = arguments.read<MetricChoice>();
  const Metric metric = metric_of(choice, X.cols);
  require_tree_fits(metric, choice);
  require_measurable(metric, X);
  return metric;
}

Message degrees_warning(const Arguments& arguments) {
  if (!arguments.samples().is_array() || arguments.read<MetricChoice>().name != "haversine")
    return {};
  const Matrix& X = arguments.X();
  for (int i = 0; i < X.rows; ++i) {
    if (std::abs(X(i, 0)) > pi / 2 * (1 + kNearlyEqual))
      return {"metric.warning.degrees", {{"row", i}, {"value", X(i, 0)}}};
  }
  return {};
}

MeasuredRows measured_rows(const Arguments& arguments, std::shared_ptr<const Matrix> X,
                           Symmetry symmetry) {
  const Metric metric = read_metric(arguments, *X);
  if (metric.is_precomputed()) return measured_table(*X, symmetry);
  return {std::move(X), metric};
}

MeasuredRows measured_table(const Matrix& table, Symmetry symmetry) {
  if (table.rows != table.cols) {
    throw Error(Error::kInvalidData,
                {"metric.error.not_square", {{"rows", table.rows}, {"columns", table.cols}}});
  }
  const double largest = require_distances(table);
  for (int i = 0; i < table.rows; ++i) {
    if (table(i, i) > kNearlyZero * std::max(largest, 1.0))
      refuse_cell("metric.error.not_distance", table, i, i);
    for (int j = 0; j < i && symmetry == Symmetry::needed; ++j) {
      if (std::abs(table(i, j) - table(j, i)) > kNearlyEqual * largest)
        refuse_cell("metric.error.asymmetric", table, i, j);
    }
  }
  Matrix numbers(table.rows, 1);
  std::iota(numbers.data.begin(), numbers.data.end(), 0);
  return {std::make_shared<const Matrix>(std::move(numbers)),
          Metric(table, symmetry == Symmetry::needed)};
}

Ball metric_ball(const Metric& metric, Point at, double radius, double reach) {
  Ball ball{.at = std::move(at), .radius = radius};
  if (count(ball.at) != 2 || metric.kind() == Metric::Kind::euclidean ||
      metric.kind() > Metric::Kind::haversine)
    return ball;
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
