#include "spatial/neighbours_declaration.hpp"

#include <algorithm>
#include <utility>

#include "core/validate.hpp"
#include "declaration/result_size.hpp"
#include "declaration/run_hints.hpp"
#include "spatial/graph_declaration.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline spatial {
namespace {

struct Search {
  int n_neighbors = 0;
  double radius = 0;
  bool return_distance = false;
  /// Whether a graph holds distances, instead of ones.
  bool weighted = false;
  Value include_self;
};

using MethodCall = decltype(Method::call);

/// Built on first use. Refuses queries that it cannot measure.
const NeighbourIndex& index_for(const Arguments& arguments, Model& model) {
  if (!arguments.samples().is_none()) read_metric(arguments, arguments.X());
  if (const auto* index = model.cache.find<NeighbourIndex>()) return *index;
  const auto [points, metric] =
      measured_rows(arguments, model.attributes[kFittedRows.name].shared_matrix());
  return model.cache.keep(NeighbourIndex(*points, metric));
}

Value answer(const Search& search, Value distances, Value indices) {
  if (!search.return_distance) return indices;
  return Record{{"distances", std::move(distances)}, {"indices", std::move(indices)}};
}

Value graph_answer(const Search& search, SparseMatrix graph, const Model& model) {
  if (!search.weighted) std::ranges::fill(graph.values, 1);
  return graph_value(std::move(graph), model[kFittedRows].rows);
}

Value kneighbors(const Arguments& arguments, Model& model) {
  const auto search = arguments.read<Search>();
  NeighbourTable table = fitted_neighbours(arguments, search.n_neighbors, model);
  Value indices(std::move(table.rows), {table.distances.rows, table.distances.cols});
  return answer(search, std::move(table.distances), std::move(indices));
}

Value kneighbors_graph(const Arguments& arguments, Model& model) {
  const auto search = arguments.read<Search>();
  const NeighbourTable table = fitted_neighbours(arguments, search.n_neighbors, model);
  return graph_answer(search, neighbour_matrix(table, table.distances), model);
}

template <class Entry>
Value by_row(const std::vector<Entry>& entries, const std::vector<int>& starts) {
  Value::List rows;
  for (int i = 1; i < count(starts); ++i)
    rows.emplace_back(std::vector(entries.begin() + starts[i - 1], entries.begin() + starts[i]));
  return rows;
}

Value radius_neighbors(const Arguments& arguments, Model& model) {
  const auto search = arguments.read<Search>();
  const SparseMatrix graph = fitted_neighbours_within(arguments, search.radius, model);
  return answer(search, search.return_distance ? by_row(graph.values, graph.starts) : Value(),
                by_row(graph.columns, graph.starts));
}

Value radius_neighbors_graph(const Arguments& arguments, Model& model) {
  const auto search = arguments.read<Search>();
  return graph_answer(search, fitted_neighbours_within(arguments, search.radius, model), model);
}

/// A method's graph, for a model that is fitted to `X` just for this.
template <MethodCall graph>
Value graph_of_samples(const Arguments& arguments) {
  const auto search = arguments.read<Search>();
  const bool with_self =
      search.include_self.is("auto") ? !search.weighted : search.include_self.flag();
  Model model{.attributes = {kFittedRows(arguments.shared_X())}};
  return graph(with_self ? arguments : arguments.with_samples({}), model);
}

/// With `takes::none` among its types, the constructor's holds unless it is given.
Parameter count_parameter(unsigned or_none) {
  return parameter("n_neighbors", &Search::n_neighbors,
                   {.types = takes::integer | or_none, .range = at_least(1)});
}

Parameter radius_parameter(unsigned or_none) {
  return parameter("radius", &Search::radius,
                   {.types = takes::real | or_none, .range = between(0, kInfinity)});
}

Parameter return_distance_option() {
  return parameter("return_distance", &Search::return_distance, {.initial = true});
}

Parameter mode_option() {
  return parameter("mode", &Search::weighted,
                   {.initial = "connectivity", .choices = {"connectivity", "distance"}});
}

Function graph_function(const char* name, Parameter size, decltype(Function::call) call) {
  const Parameter include_self =
      parameter("include_self", &Search::include_self,
                {.types = takes::flag, .initial = false, .choices = {"auto"}});
  return {.spec = {.name = name,
                   .parameters = {mode_option(), include_self,
                                  metric_or_table_parameter("minkowski"), minkowski_p_parameter(),
                                  metric_params_parameter(), jobs_parameter()}},
          .inputs = {samples_input(), std::move(size)},
          .returns = "SparseMatrix",
          .call = call};
}

}  // namespace

Parameter queries_input() {
  return {.name = "X", .types = takes::matrix | takes::none};
}

NeighbourTable fitted_neighbours(const Arguments& arguments, int k, Model& model) {
  const bool of_fitted = arguments.samples().is_none();
  const int fitted = model[kFittedRows].rows;
  const int candidates = of_fitted ? fitted - 1 : fitted;
  if (k > candidates) {
    throw Error(Error::kInvalidParameter,
                {"neighbours.error.too_few", {{"value", k}, {"candidates", candidates}}});
  }
  require_cells(of_fitted ? fitted : arguments.X().rows, k);
  const NeighbourIndex& index = index_for(arguments, model);
  NeighbourTable table;
  (of_fitted ? index.all_nearest(k, table) : index.nearest_to_each(arguments.X(), k, table))
      .finish();
  return table;
}

SparseMatrix fitted_neighbours_within(const Arguments& arguments, double radius, Model& model) {
  const bool of_fitted = arguments.samples().is_none();
  SparseMatrix graph;
  radius_graph(index_for(arguments, model), of_fitted ? model[kFittedRows] : arguments.X(),
               of_fitted, radius, kMaxCells, graph)
      .finish();
  return graph;
}

std::vector<Method> nearest_neighbour_methods() {
  const Parameter k = count_parameter(takes::none);
  return {{"kneighbors",
           {{queries_input()},
            {k, return_distance_option()},
            "Tensor & { distances: Tensor; indices: Tensor }"},
           kneighbors},
          {"kneighbors_graph",
           {{queries_input()}, {k, mode_option()}, "SparseMatrix"},
           kneighbors_graph}};
}

std::vector<Method> radius_neighbour_methods() {
  const Parameter radius = radius_parameter(takes::none);
  // Answers are always sorted.
  const Parameter sort{.name = "sort_results", .types = takes::flag, .initial = false};
  return {{"radius_neighbors",
           {{queries_input()},
            {radius, return_distance_option(), sort},
            "Int32Array[] & { distances: Float64Array[]; indices: Int32Array[] }"},
           radius_neighbors},
          {"radius_neighbors_graph",
           {{queries_input()}, {radius, mode_option(), sort}, "SparseMatrix"},
           radius_neighbors_graph}};
}

Function declare_kneighbors_graph() {
  return graph_function("kneighbors_graph", count_parameter(0), graph_of_samples<kneighbors_graph>);
}

Function declare_radius_neighbors_graph() {
  return graph_function("radius_neighbors_graph", radius_parameter(0),
                        graph_of_samples<radius_neighbors_graph>);
}

}  // namespace cp::inline spatial
