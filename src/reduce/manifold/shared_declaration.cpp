#include <algorithm>
#include <cmath>

#include "declaration/run_hints.hpp"
#include "reduce/manifold/declarations.hpp"

namespace cp::inline reduce {

Parameter embedding_components_parameter(Member member, Range range) {
  return parameter("n_components", member,
                   {.initial = 2,
                    .range = range,
                    .control = {.place = Control::Place::main, .low = 1, .high = 3},
                    .counts = true});
}

Parameters neighbour_graph_parameters(Member n_neighbors, Member n_components, double tol,
                                      Value max_iter) {
  return {parameter("n_neighbors", n_neighbors,
                    {.initial = 5,
                     .range = at_least(1),
                     .control = {.place = Control::Place::main, .low = 2, .high = 50}}),
          embedding_components_parameter(n_components),
          {.name = "eigen_solver", .initial = "auto", .choices = {"auto", "arpack", "dense"}},
          {.name = "tol", .types = takes::real, .initial = tol, .range = at_least(0)},
          {.name = "max_iter",
           .types = takes::integer | takes::none,
           .initial = std::move(max_iter),
           .range = at_least(1)},
          {.name = "neighbors_algorithm",
           .initial = "auto",
           .choices = {"auto", "ball_tree", "kd_tree", "brute"}},
          jobs_parameter()};
}

Record suggest_neighbour_graph(const Arguments& arguments, const Record& /*chosen*/) {
  const int others = arguments.X().rows - 1;
  return {{"n_neighbors", std::clamp(others, 1, 10)}, {"n_components", std::clamp(others, 1, 2)}};
}

void require_below_rows(const char* name, double value, int rows) {
  if (rows == 1) throw Error(Error::kInvalidData, {"manifold.error.one_point"});
  if (value < rows) return;
  throw Error(Error::kInvalidParameter,
              {"manifold.error.below_rows", {{"name", name}, {"value", value}, {"rows", rows}}});
}

int rows_within_budget(double row_bytes, double pair_bytes) {
  const double root = std::sqrt(row_bytes * row_bytes + 4 * pair_bytes * kMemoryBudget);
  return static_cast<int>(2 * kMemoryBudget / (row_bytes + root));
}

}  // namespace cp::inline reduce
