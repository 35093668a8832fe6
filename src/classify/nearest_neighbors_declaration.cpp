#include "classify/declarations.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline classify {
namespace {

// An entry is a distance and a row, and is copied once on its way out.
constexpr double kMaxEntries = kMemoryBudget / 24;
constexpr Range kRadii = between(0, kInfinity);

/// The index over the fitted rows, built on first use. Refuses queries that it cannot measure.
const NeighbourIndex& index_for(const Record& arguments, Model& model) {
  if (!arguments["X"].is_none()) read_metric(arguments, arguments["X"].matrix());
  if (!model.cache.has_value()) {
    model.cache = NeighbourIndex(model.attributes["_X"].matrix(), read_metric(arguments));
  }
  return *std::any_cast<NeighbourIndex>(&model.cache);
}

Value answer(const Record& arguments, Value distances, Value indices) {
  if (!arguments["return_distance"].flag()) return indices;
  return Record{{"distances", std::move(distances)}, {"indices", std::move(indices)}};
}

Value kneighbors(const Record& arguments, Model& model) {
  NeighbourTable table = find_neighbours(arguments, model);
  Value indices(std::move(table.rows), {table.distances.rows, table.distances.cols});
  return answer(arguments, std::move(table.distances), std::move(indices));
}

Value radius_neighbors(const Record& arguments, Model& model) {
  const NeighbourIndex& index = index_for(arguments, model);
  const bool of_fitted = arguments["X"].is_none();
  const Matrix& queries = (of_fitted ? model.attributes["_X"] : arguments["X"]).matrix();
  const double radius = arguments["radius"].number();
  Value::List all_distances;
  Value::List all_indices;
  double entries = 0;
  for (int query = 0; query < queries.rows; ++query) {
    std::vector<double> distances;
    std::vector<int> indices;
    for (const auto [distance, row] : index.within(queries.row(query), radius)) {
      if (of_fitted && row == query) continue;
      distances.push_back(distance);
      indices.push_back(row);
    }
    entries += count(indices);
    require_answer_fits(entries);
    all_distances.emplace_back(std::move(distances));
    all_indices.emplace_back(std::move(indices));
  }
  return answer(arguments, std::move(all_distances), std::move(all_indices));
}

Run fit(const Record& arguments, Model& model) {
  remember_samples(arguments, model);
  co_return;
}

int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (32.0 * columns + 32));
}

Parameter return_distance_option() {
  return {.name = "return_distance", .types = takes::flag, .initial = true};
}

}  // namespace

Parameter queries_input() {
  return {.name = "X", .types = takes::matrix | takes::none};
}

void require_answer_fits(double entries) {
  if (entries <= kMaxEntries) return;
  throw Error(Error::kTooLarge, {"neighbours.error.answer", {{"limit", kMaxEntries}}});
}

void remember_samples(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  read_metric(arguments, X);
  model.attributes.merge({{"n_samples_fit_", X.rows}, {"_X", arguments["X"]}});
}

NeighbourTable find_neighbours(const Record& arguments, Model& model) {
  const bool of_fitted = arguments["X"].is_none();
  const int fitted = model.attributes["_X"].matrix().rows;
  const int candidates = of_fitted ? fitted - 1 : fitted;
  const int k = arguments["n_neighbors"].integer();
  if (k > candidates) {
    throw Error(Error::kInvalidParameter,
                {"neighbours.error.too_few", {{"value", k}, {"candidates", candidates}}});
  }
  require_answer_fits(1.0 * k * (of_fitted ? fitted : arguments["X"].matrix().rows));
  const NeighbourIndex& index = index_for(arguments, model);
  NeighbourTable table;
  (of_fitted ? index.all_nearest(k, table)
             : index.nearest_to_each(arguments["X"].matrix(), k, table))
      .finish();
  return table;
}

Estimator neighbours_estimator(const char* name, Parameter own_parameter) {
  const Signature search{
      {queries_input()},
      {{.name = "n_neighbors", .types = takes::integer | takes::none, .range = at_least(1)},
       return_distance_option()},
      "Tensor & { distances: Tensor; indices: Tensor }"};
  Parameters parameters{
      {.name = "n_neighbors", .types = takes::integer, .initial = 5, .range = at_least(1)},
      std::move(own_parameter),
      metric_parameter("minkowski"),
      minkowski_p_parameter()};
  return {.spec = {.name = name, .parameters = with_search_hints(std::move(parameters))},
          .outputs = {{"n_samples_fit_", "number"}},
          .methods = {{"kneighbors", search, kneighbors}},
          .max_rows = max_rows};
}

Estimator nearest_neighbors_estimator() {
  Estimator estimator = neighbours_estimator(
      "NearestNeighbors", {.name = "radius", .types = takes::real, .initial = 1, .range = kRadii});
  const Signature search{{queries_input()},
                         {{.name = "radius", .types = takes::real | takes::none, .range = kRadii},
                          return_distance_option(),
                          {.name = "sort_results", .types = takes::flag, .initial = false}},
                         "Int32Array[] & { distances: Float64Array[]; indices: Int32Array[] }"};
  estimator.methods.push_back({"radius_neighbors", search, radius_neighbors});
  estimator.fit = fit;
  return estimator;
}

}  // namespace cp::inline classify
