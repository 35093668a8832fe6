#include <algorithm>
#include <cmath>

#include "cluster/density/declarations.hpp"
#include "cluster/density/eps_guess.hpp"
#include "cluster/density/optics/optics_clusters.hpp"
#include "cluster/density/optics/optics_story.hpp"
#include "cluster/density/optics/xi_guess.hpp"
#include "declaration/arguments.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

constexpr Range kAnyDistance = between(0, kInfinity);

/// A number of points, given as it is or as a share of the rows.
int read_size(const Record& arguments, const char* name, int rows) {
  const double size = arguments[name].number();
  if (size <= 1) return std::max(2, static_cast<int>(size * rows));
  if (size != std::floor(size)) {
    throw Error(Error::kInvalidParameter, {"optics.error.size", {{"name", name}, {"value", size}}});
  }
  require_at_most_rows(arguments, name, rows);
  return arguments[name].integer();
}

std::optional<double> read_eps(const Record& arguments) {
  if (!arguments["cluster_method"].is("dbscan")) return std::nullopt;
  const double max_eps = arguments["max_eps"].number();
  const double eps = arguments["eps"].is_none() ? max_eps : arguments["eps"].number();
  if (eps <= max_eps) return eps;
  throw Error(Error::kInvalidParameter, {"optics.error.eps", {{"eps", eps}, {"max_eps", max_eps}}});
}

Value hierarchy_of(const std::vector<Valley>& valleys) {
  std::vector<int> ends;
  for (const auto [first, last] : valleys) ends.insert(ends.end(), {first, last});
  return {std::move(ends), {count(valleys), 2}};
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const int min_samples = read_size(arguments, "min_samples", X.rows);
  require_at_most_rows({{"min_samples", min_samples}}, "min_samples", X.rows);
  OpticsTrace trace{
      .X = arguments["X"].shared_matrix(),
      .options = {min_samples, arguments["max_eps"].number(), read_metric(arguments, X)},
      .eps = read_eps(arguments),
      .xi = arguments["xi"].number()};
  const XiOptions steepness{trace.xi, min_samples,
                            trace.eps || arguments["min_cluster_size"].is_none()
                                ? min_samples
                                : read_size(arguments, "min_cluster_size", X.rows),
                            arguments["predecessor_correction"].flag()};

  const OpticsResult& result = trace.result;
  co_await optics(X, trace.options, trace.result);
  std::vector<Valley> valleys;
  if (!trace.eps) co_await find_valleys(result, steepness, valleys);
  trace.labels =
      trace.eps ? cut_at_eps(result, *trace.eps) : label_valleys(result.ordering, valleys);

  model.attributes.merge({{"labels_", trace.labels},
                          {"reachability_", result.reachability},
                          {"ordering_", result.ordering},
                          {"core_distances_", result.core_distances},
                          {"predecessor_", result.predecessor},
                          {"cluster_hierarchy_", hierarchy_of(valleys)}});
  if (std::ranges::count(result.predecessor, -1) == X.rows) {
    model.warnings.push_back({"optics.warning.unreached", {{"max_eps", arguments["max_eps"]}}});
  }
  if (model.watched) model.story = optics_story(std::move(trace));
}

int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (32.0 * columns + 160));
}

Record suggest(const Record& arguments, const Record& /*chosen*/) {
  const Matrix& X = arguments["X"].matrix();
  if (arguments["cluster_method"].is("dbscan")) {
    const DensityGuess guess = guess_density(X, read_metric(arguments));
    return {{"min_samples", guess.min_samples},
            {"eps", std::min(guess.eps, arguments["max_eps"].number())}};
  }
  const XiOptions guess = guess_steepness(X, read_metric(arguments, X));
  return {{"min_samples", guess.min_samples},
          {"xi", guess.xi},
          {"min_cluster_size", guess.min_cluster_size}};
}

Value cluster_optics_dbscan(const Record& arguments) {
  OpticsResult optics{.core_distances = arguments["core_distances"].reals(),
                      .reachability = arguments["reachability"].reals()};
  const int rows = count(optics.reachability);
  require_shape(arguments, "core_distances", {rows});
  require_shape(arguments, "ordering", {rows});
  for (const double row : arguments["ordering"].reals()) {
    if (row >= rows || row != std::floor(row)) {
      throw Error(Error::kInvalidParameter,
                  {"optics.error.ordering", {{"value", row}, {"rows", rows}}});
    }
    optics.ordering.push_back(static_cast<int>(row));
  }
  return cut_at_eps(optics, arguments["eps"].number());
}

}  // namespace

Estimator optics_estimator() {
  using enum Control::Place;
  constexpr unsigned kSize = takes::integer | takes::real;
  Parameters parameters{
      {.name = "min_samples",
       .types = kSize,
       .initial = 5,
       .range = at_least(0),
       .control = {main, 2, 50}},
      {.name = "cluster_method", .initial = "xi", .choices = {"xi", "dbscan"}, .control = {main}},
      {.name = "xi",
       .types = takes::real,
       .initial = 0.05,
       .range = between(0, 1),
       .control = {main, 0.005, 0.5, true, Control::Unit::one, "cluster_method=xi"}},
      {.name = "eps",
       .types = takes::real | takes::none,
       .range = kAnyDistance,
       .control = {main, 0.002, 0.6, true, Control::Unit::span, "cluster_method=dbscan"}},
      {.name = "min_cluster_size",
       .types = kSize | takes::none,
       .range = above(0),
       .control = {more, 2, 500, true, Control::Unit::one, "cluster_method=xi"}},
      {.name = "max_eps", .types = takes::real, .initial = kInfinity, .range = kAnyDistance},
      {.name = "predecessor_correction", .types = takes::flag, .initial = true},
      metric_parameter("minkowski"),
      minkowski_p_parameter()};
  return {.spec = {"optics", "OPTICS", with_search_hints(std::move(parameters)), 5},
          .outputs = {{"labels_", "Int32Array"},
                      {"reachability_", "Float64Array"},
                      {"ordering_", "Int32Array"},
                      {"core_distances_", "Float64Array"},
                      {"predecessor_", "Int32Array"},
                      {"cluster_hierarchy_", "Tensor"}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest};
}

Function cluster_optics_dbscan_function() {
  return {.spec = {.name = "cluster_optics_dbscan",
                   .parameters =
                       {{.name = "reachability", .types = takes::vector, .range = kAnyDistance},
                        {.name = "core_distances", .types = takes::vector, .range = kAnyDistance},
                        {.name = "ordering", .types = takes::vector, .range = at_least(0)},
                        {.name = "eps", .types = takes::real, .range = kAnyDistance}}},
          .returns = "Int32Array",
          .call = cluster_optics_dbscan};
}

}  // namespace cp::inline cluster
