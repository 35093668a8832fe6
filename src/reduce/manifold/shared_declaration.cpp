#include <algorithm>
#include <cmath>

#include "reduce/manifold/declarations.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline reduce {
namespace {

Parameter jobs_parameter() {
  return {.name = "n_jobs", .types = takes::integer | takes::none};
}

}  // namespace

Parameter embedding_components_parameter(Range range) {
  return {.name = "n_components",
          .types = takes::integer,
          .initial = 2,
          .range = range,
          .control = {.place = Control::Place::main, .low = 1, .high = 3}};
}

Parameters neighbour_graph_parameters() {
  return {{.name = "n_neighbors",
           .types = takes::integer,
           .initial = 5,
           .range = at_least(1),
           .control = {.place = Control::Place::main, .low = 2, .high = 50}},
          embedding_components_parameter(),
          {.name = "eigen_solver", .initial = "auto", .choices = {"auto", "arpack", "dense"}},
          {.name = "neighbors_algorithm",
           .initial = "auto",
           .choices = {"auto", "ball_tree", "kd_tree", "brute"}},
          jobs_parameter()};
}

Record suggest_neighbour_graph(const Record& arguments, const Record& /*chosen*/) {
  const int others = arguments["X"].matrix().rows - 1;
  return {{"n_neighbors", std::clamp(others, 1, 10)}, {"n_components", std::clamp(others, 1, 2)}};
}

Parameters with_run_hints(Parameters parameters) {
  parameters.push_back({.name = "verbose",
                        .types = takes::integer | takes::flag,
                        .initial = 0,
                        .range = at_least(0)});
  parameters.push_back(jobs_parameter());
  return parameters;
}

void require_below_rows(const Record& arguments, const char* name, int rows) {
  if (rows == 1) throw Error(Error::kInvalidData, {"manifold.error.one_point"});
  if (arguments[name].number() < rows) return;
  throw Error(
      Error::kInvalidParameter,
      {"manifold.error.below_rows", {{"name", name}, {"value", arguments[name]}, {"rows", rows}}});
}

NeighbourTable fitted_neighbours(const Record& arguments, Model& model) {
  const Matrix& queries = arguments["X"].matrix();
  const Metric metric = read_metric(arguments, queries);
  if (!model.cache.has_value()) {
    model.cache = NeighbourIndex(model.attributes["_X"].matrix(), metric);
  }
  NeighbourTable table;
  std::any_cast<NeighbourIndex>(&model.cache)
      ->nearest_to_each(queries, arguments["n_neighbors"].integer(), table)
      .finish();
  return table;
}

int rows_within_budget(double row_bytes, double pair_bytes) {
  const double root = std::sqrt(row_bytes * row_bytes + 4 * pair_bytes * kMemoryBudget);
  return static_cast<int>(2 * kMemoryBudget / (row_bytes + root));
}

}  // namespace cp::inline reduce
