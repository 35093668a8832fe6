#include "classify/declarations.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/neighbours_declaration.hpp"

namespace cp::inline classify {
namespace {

Run fit(const Arguments& arguments, Model& model) {
  remember_samples(arguments, model);
  co_return;
}

int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (32.0 * columns + 32));
}

}  // namespace

void remember_samples(const Arguments& arguments, Model& model) {
  measured_rows(arguments, arguments.shared_X());
  model.attributes.merge(
      {{"n_samples_fit_", arguments.X().rows}, kFittedRows(arguments.shared_X())});
}

Estimator neighbours_estimator(const char* name, Parameter own_parameter) {
  Parameters parameters{
      parameter("n_neighbors", &NeighbourCount::n_neighbors, {.initial = 5, .range = at_least(1)}),
      std::move(own_parameter), metric_or_table_parameter("minkowski"), minkowski_p_parameter()};
  return {.spec = {.name = name, .parameters = with_search_hints(std::move(parameters))},
          .outputs = {{"n_samples_fit_", "number"}},
          .methods = nearest_neighbour_methods(),
          .max_rows = max_rows};
}

Estimator declare_nearest_neighbors() {
  Estimator estimator = neighbours_estimator(
      "NearestNeighbors",
      {.name = "radius", .types = takes::real, .initial = 1, .range = between(0, kInfinity)});
  for (const Method& method : radius_neighbour_methods()) estimator.methods.push_back(method);
  estimator.fit = fit;
  return estimator;
}

}  // namespace cp::inline classify
