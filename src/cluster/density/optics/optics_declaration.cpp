#include <algorithm>
#include <cmath>

#include "cluster/density/eps_guess.hpp"
#include "cluster/density/optics/optics_clusters.hpp"
#include "cluster/density/optics/optics_story.hpp"
#include "cluster/density/optics/xi_guess.hpp"
#include "declaration/declaration.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

/// The arguments of `cluster_optics_dbscan`.
struct Cut {
  Value reachability;
  Value core_distances;
  Value ordering;
  double eps = 0;
};

struct Settings {
  double min_samples = 0;
  std::string cluster_method;
  double xi = 0;
  std::optional<double> eps;
  std::optional<double> min_cluster_size;
  double max_eps = 0;
  bool predecessor_correction = false;
};

constexpr Range kAnyDistance = between(0, kInfinity);

/// A number of points, given as it is or as a share of the rows.
int read_size(const char* name, double size, int rows) {
  if (size <= 1) return std::max(2, static_cast<int>(size * rows));
  if (size != std::floor(size)) {
    throw Error(Error::kInvalidParameter, {"optics.error.size", {{"name", name}, {"value", size}}});
  }
  require_at_most_rows(name, size, rows);
  return static_cast<int>(size);
}

std::optional<double> read_eps(const Arguments& arguments) {
  const auto settings = arguments.read<Settings>();
  if (settings.cluster_method != "dbscan") return std::nullopt;
  const double max_eps = settings.max_eps;
  const double eps = settings.eps.value_or(max_eps);
  if (eps <= max_eps) return eps;
  throw Error(Error::kInvalidParameter, {"optics.error.eps", {{"eps", eps}, {"max_eps", max_eps}}});
}

Value hierarchy_of(const std::vector<Valley>& valleys) {
  std::vector<int> ends;
  for (const auto [first, last] : valleys) ends.insert(ends.end(), {first, last});
  return {std::move(ends), {count(valleys), 2}};
}

Run fit(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  const int min_samples = read_size("min_samples", settings.min_samples, X.rows);
  require_at_most_rows("min_samples", min_samples, X.rows);
  const MeasuredRows rows = measured_rows(arguments, arguments.shared_X());
  OpticsTrace trace{.X = rows.points,
                    .options = {min_samples, settings.max_eps, rows.metric},
                    .eps = read_eps(arguments),
                    .xi = settings.xi};
  const XiOptions steepness{trace.xi, min_samples,
                            trace.eps || !settings.min_cluster_size
                                ? min_samples
                                : read_size("min_cluster_size", *settings.min_cluster_size, X.rows),
                            settings.predecessor_correction};

  const OpticsResult& result = trace.result;
  co_await optics(*rows.points, trace.options, trace.result);
  std::vector<Valley> valleys;
  if (!trace.eps) co_await find_valleys(result, steepness, valleys);
  trace.labels =
      trace.eps ? cut_at_eps(result, *trace.eps) : label_valleys(result.ordering, valleys);

  model.attributes.merge({kLabels(trace.labels),
                          {"reachability_", result.reachability},
                          {"ordering_", result.ordering},
                          {"core_distances_", result.core_distances},
                          {"predecessor_", result.predecessor},
                          {"cluster_hierarchy_", hierarchy_of(valleys)}});
  if (std::ranges::count(result.predecessor, -1) == X.rows) {
    model.warnings.push_back({"optics.warning.unreached", {{"max_eps", settings.max_eps}}});
  }
  if (model.watched) model.story = optics_story(std::move(trace));
}

int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (32.0 * columns + 160));
}

Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  if (settings.cluster_method == "dbscan") {
    const DensityGuess guess = guess_density(X, read_metric(arguments));
    return {{"min_samples", guess.min_samples}, {"eps", std::min(guess.eps, settings.max_eps)}};
  }
  const XiOptions guess = guess_steepness(X, read_metric(arguments, X));
  return {{"min_samples", guess.min_samples},
          {"xi", guess.xi},
          {"min_cluster_size", guess.min_cluster_size}};
}

Value cluster_optics_dbscan(const Arguments& arguments) {
  const auto given = arguments.read<Cut>();
  OpticsResult optics{.core_distances = given.core_distances.reals(),
                      .reachability = given.reachability.reals()};
  const int rows = count(optics.reachability);
  require_shape("core_distances", given.core_distances, {rows});
  require_shape("ordering", given.ordering, {rows});
  for (const double row : given.ordering.reals()) {
    if (row >= rows || row != std::floor(row)) {
      throw Error(Error::kInvalidParameter,
                  {"optics.error.ordering", {{"value", row}, {"rows", rows}}});
    }
    optics.ordering.push_back(static_cast<int>(row));
  }
  return cut_at_eps(optics, given.eps);
}

}  // namespace

Estimator declare_optics() {
  using enum Control::Place;
  constexpr unsigned kSize = takes::integer | takes::real;
  Parameters parameters{
      parameter("min_samples", &Settings::min_samples,
                {.types = kSize, .initial = 5, .range = at_least(0), .control = {main, 2, 50}}),
      parameter("cluster_method", &Settings::cluster_method,
                {.initial = "xi", .choices = {"xi", "dbscan"}, .control = {main}}),
      parameter("xi", &Settings::xi,
                {.initial = 0.05,
                 .range = between(0, 1),
                 .control = {main, 0.005, 0.5, true, Control::Unit::one, "cluster_method=xi"}}),
      parameter(
          "eps", &Settings::eps,
          {.range = kAnyDistance,
           .control = {main, 0.002, 0.6, true, Control::Unit::span, "cluster_method=dbscan"}}),
      parameter("min_cluster_size", &Settings::min_cluster_size,
                {.types = kSize | takes::none,
                 .range = above(0),
                 .control = {more, 2, 500, true, Control::Unit::one, "cluster_method=xi"}}),
      parameter("max_eps", &Settings::max_eps, {.initial = kInfinity, .range = kAnyDistance}),
      parameter("predecessor_correction", &Settings::predecessor_correction, {.initial = true}),
      metric_or_table_parameter("minkowski"),
      minkowski_p_parameter()};
  return {.spec = {.id = "optics",
                   .name = "OPTICS",
                   .parameters = with_search_hints(std::move(parameters)),
                   .code_lines = 5,
                   .idea = "density",
                   .best_data = "unequal"},
          .outputs = {kLabels,
                      {"reachability_", "Float64Array"},
                      {"ordering_", "Int32Array"},
                      {"core_distances_", "Float64Array"},
                      {"predecessor_", "Int32Array"},
                      {"cluster_hierarchy_", "Tensor"}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .sklearn = {.module = "cluster"}};
}

Function declare_cluster_optics_dbscan() {
  return {.spec = {.name = "cluster_optics_dbscan",
                   .parameters = {parameter("reachability", &Cut::reachability,
                                            {.types = takes::vector, .range = kAnyDistance}),
                                  parameter("core_distances", &Cut::core_distances,
                                            {.types = takes::vector, .range = kAnyDistance}),
                                  parameter("ordering", &Cut::ordering,
                                            {.types = takes::vector, .range = at_least(0)}),
                                  parameter("eps", &Cut::eps, {.range = kAnyDistance})}},
          .returns = "Int32Array",
          .call = cluster_optics_dbscan};
}

}  // namespace cp::inline cluster
