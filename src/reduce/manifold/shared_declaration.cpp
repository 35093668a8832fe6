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

Parameter embedding_components_parameter(Member member, Range range) {
  return parameter("n_components", member,
                   {.initial = 2,
                    .range = range,
                    .control = {.place = Control::Place::main, .low = 1, .high = 3},
                    .counts = true});
}

Parameters neighbour_graph_parameters(Member n_neighbors, Member n_components) {
  return {parameter("n_neighbors", n_neighbors,
                    {.initial = 5,
                     .range = at_least(1),
                     .control = {.place = Control::Place::main, .low = 2, .high = 50}}),
          embedding_components_parameter(n_components),
          {.name = "eigen_solver", .initial = "auto", .choices = {"auto", "arpack", "dense"}},
          {.name = "neighbors_algorithm",
           .initial = "auto",
           .choices = {"auto", "ball_tree", "kd_tree", "brute"}},
          jobs_parameter()};
}

Record suggest_neighbour_graph(const Arguments& arguments, const Record& /*chosen*/) {
  const int others = arguments.X().rows - 1;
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

void require_below_rows(const char* name, double value, int rows) {
  if (rows == 1) throw Error(Error::kInvalidData, {"manifold.error.one_point"});
  if (value < rows) return;
  throw Error(Error::kInvalidParameter,
              {"manifold.error.below_rows", {{"name", name}, {"value", value}, {"rows", rows}}});
}

NeighbourTable fitted_neighbours(const Arguments& arguments, int k, Model& model) {
  const Matrix& queries = arguments.X();
  const Metric metric = read_metric(arguments, queries);
  const auto* index = model.cache.find<NeighbourIndex>();
  if (index == nullptr) index = &model.cache.keep(NeighbourIndex(model[kFittedRows], metric));
  NeighbourTable table;
  index->nearest_to_each(queries, k, table).finish();
  return table;
}

int rows_within_budget(double row_bytes, double pair_bytes) {
  const double root = std::sqrt(row_bytes * row_bytes + 4 * pair_bytes * kMemoryBudget);
  return static_cast<int>(2 * kMemoryBudget / (row_bytes + root));
}

}  // namespace cp::inline reduce
