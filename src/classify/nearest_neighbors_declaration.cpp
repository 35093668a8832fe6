#include "classify/declarations.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline classify {
namespace {

struct Settings {
  int n_neighbors = 0;
  double radius = 0;
  bool return_distance = false;
};

// An entry is a distance and a row, and is copied once on its way out.
constexpr double kMaxEntries = kMemoryBudget / 24;
constexpr Range kRadii = between(0, kInfinity);

/// The index over the fitted rows, built on first use. Refuses queries that it cannot measure.
const NeighbourIndex& index_for(const Arguments& arguments, Model& model) {
  if (!arguments.samples().is_none()) read_metric(arguments, arguments.X());
  if (const auto* index = model.cache.find<NeighbourIndex>()) return *index;
  return model.cache.keep(NeighbourIndex(model[kFittedRows], read_metric(arguments)));
}

Value answer(const Arguments& arguments, Value distances, Value indices) {
  if (!arguments.read<Settings>().return_distance) return indices;
  return Record{{"distances", std::move(distances)}, {"indices", std::move(indices)}};
}

Value kneighbors(const Arguments& arguments, Model& model) {
  NeighbourTable table = find_neighbours(arguments, model);
  Value indices(std::move(table.rows), {table.distances.rows, table.distances.cols});
  return answer(arguments, std::move(table.distances), std::move(indices));
}

Value radius_neighbors(const Arguments& arguments, Model& model) {
  const NeighbourIndex& index = index_for(arguments, model);
  const bool of_fitted = arguments.samples().is_none();
  const Matrix& queries = of_fitted ? model[kFittedRows] : arguments.X();
  const double radius = arguments.read<Settings>().radius;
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

Run fit(const Arguments& arguments, Model& model) {
  remember_samples(arguments, model);
  co_return;
}

int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (32.0 * columns + 32));
}

Parameter return_distance_option() {
  return parameter("return_distance", &Settings::return_distance, {.initial = true});
}

}  // namespace

Parameter queries_input() {
  return {.name = "X", .types = takes::matrix | takes::none};
}

void require_answer_fits(double entries) {
  if (entries <= kMaxEntries) return;
  throw Error(Error::kTooLarge, {"neighbours.error.answer", {{"limit", kMaxEntries}}});
}

void remember_samples(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  read_metric(arguments, X);
  model.attributes.merge({{"n_samples_fit_", X.rows}, kFittedRows(arguments.shared_X())});
}

NeighbourTable find_neighbours(const Arguments& arguments, Model& model) {
  const bool of_fitted = arguments.samples().is_none();
  const int fitted = model[kFittedRows].rows;
  const int candidates = of_fitted ? fitted - 1 : fitted;
  const int k = arguments.read<Settings>().n_neighbors;
  if (k > candidates) {
    throw Error(Error::kInvalidParameter,
                {"neighbours.error.too_few", {{"value", k}, {"candidates", candidates}}});
  }
  require_answer_fits(1.0 * k * (of_fitted ? fitted : arguments.X().rows));
  const NeighbourIndex& index = index_for(arguments, model);
  NeighbourTable table;
  (of_fitted ? index.all_nearest(k, table) : index.nearest_to_each(arguments.X(), k, table))
      .finish();
  return table;
}

Estimator neighbours_estimator(const char* name, Parameter own_parameter) {
  const Signature search{{queries_input()},
                         {parameter("n_neighbors", &Settings::n_neighbors,
                                    {.types = takes::integer | takes::none, .range = at_least(1)}),
                          return_distance_option()},
                         "Tensor & { distances: Tensor; indices: Tensor }"};
  Parameters parameters{
      parameter("n_neighbors", &Settings::n_neighbors, {.initial = 5, .range = at_least(1)}),
      std::move(own_parameter), metric_parameter("minkowski"), minkowski_p_parameter()};
  return {.spec = {.name = name, .parameters = with_search_hints(std::move(parameters))},
          .outputs = {{"n_samples_fit_", "number"}},
          .methods = {{"kneighbors", search, kneighbors}},
          .max_rows = max_rows};
}

Estimator declare_nearest_neighbors() {
  Estimator estimator = neighbours_estimator(
      "NearestNeighbors", parameter("radius", &Settings::radius, {.initial = 1, .range = kRadii}));
  const Signature search{{queries_input()},
                         {parameter("radius", &Settings::radius,
                                    {.types = takes::real | takes::none, .range = kRadii}),
                          return_distance_option(),
                          {.name = "sort_results", .types = takes::flag, .initial = false}},
                         "Int32Array[] & { distances: Float64Array[]; indices: Int32Array[] }"};
  estimator.methods.push_back({"radius_neighbors", search, radius_neighbors});
  estimator.fit = fit;
  return estimator;
}

}  // namespace cp::inline classify
