#include <algorithm>

#include "declaration/result_size.hpp"
#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/isomap/isomap.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/neighbours_declaration.hpp"

namespace cp::inline reduce {
namespace {

constexpr Attribute<Matrix> kGeodesics{"dist_matrix_"};
constexpr Attribute<std::vector<double>> kEigenvalues{"_eigenvalues"};
constexpr Attribute<std::vector<double>> kMeanSquares{"_mean_squares"};

struct Linking {
  std::optional<int> n_neighbors;
  std::optional<double> radius;
};

/// But for the metric. Refuses anything but exactly one way of linking.
IsomapOptions read_options(const Arguments& arguments) {
  const auto [n_neighbors, radius] = arguments.read<Linking>();
  if (n_neighbors.has_value() == radius.has_value())
    throw Error(Error::kInvalidParameter, {"isomap.error.linking"});
  auto options = arguments.read<IsomapOptions>();
  options.n_neighbors = n_neighbors.value_or(1);
  options.radius = radius;
  return options;
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  IsomapOptions options = read_options(arguments);
  require_below_rows("n_neighbors", options.n_neighbors, X.rows);
  require_at_most_rows("n_components", options.n_components, X.rows);
  const MeasuredRows rows = measured_rows(arguments, arguments.shared_X());
  options.metric = rows.metric;
  IsomapResult result;
  co_await isomap(*rows.points, options, result);
  model.attributes = {kEmbedding(result.scaling.embedding), kGeodesics(result.geodesics),
                      kEigenvalues(result.scaling.eigenvalues),
                      kMeanSquares(result.scaling.mean_squares), kFittedRows(arguments.shared_X())};
  if (result.pieces > 1) {
    model.warnings.push_back(
        {"isomap.warning.pieces",
         {{"pieces", result.pieces}, {"name", options.radius ? "radius" : "n_neighbors"}}});
  }
  if (model.watched) model.story = isomap_story(rows.points, options, result);
}

ClassicalScaling scaling_of(const Model& model) {
  return {model[kEmbedding], model[kEigenvalues], model[kMeanSquares]};
}

SparseMatrix links_of_new_rows(const Arguments& arguments, Model& model) {
  const IsomapOptions options = read_options(arguments);
  if (!options.radius) {
    const NeighbourTable table = fitted_neighbours(arguments, options.n_neighbors, model);
    return neighbour_matrix(table, table.distances);
  }
  SparseMatrix links = fitted_neighbours_within(arguments, *options.radius, model);
  const auto alone = std::ranges::adjacent_find(links.starts);
  if (alone == links.starts.end()) return links;
  throw Error(Error::kInvalidData, {"isomap.error.alone",
                                    {{"row", static_cast<int>(alone - links.starts.begin())},
                                     {"radius", *options.radius}}});
}

Value transform(const Arguments& arguments, Model& model) {
  require_cells(arguments.X().rows, model[kEmbedding].cols);
  return isomap_transform(links_of_new_rows(arguments, model), model[kGeodesics],
                          scaling_of(model));
}

Value reconstruction_error(const Arguments& /*arguments*/, Model& model) {
  return scaling_error(model[kGeodesics], scaling_of(model));
}

int max_rows(const Arguments& arguments, int columns) {
  const auto options = arguments.read<IsomapOptions>();
  const double links = 100.0 * arguments.read<Linking>().n_neighbors.value_or(0);
  // A geodesic is copied twice on its way out.
  return rows_within_budget(32.0 * columns + 64.0 * options.n_components + links, 24);
}

}  // namespace

Estimator declare_isomap() {
  Parameters parameters =
      neighbour_graph_parameters(&Linking::n_neighbors, &IsomapOptions::n_components, 0, {});
  parameters.push_back(parameter("radius", &Linking::radius, {.range = between(0, kInfinity)}));
  parameters.push_back(metric_or_table_parameter("minkowski"));
  parameters.push_back(minkowski_p_parameter());
  parameters.push_back(metric_params_parameter());
  parameters.push_back({.name = "path_method", .initial = "auto", .choices = {"auto", "FW", "D"}});
  return {.spec = {.id = "isomap",
                   .name = "Isomap",
                   .parameters = std::move(parameters),
                   .code_lines = 4,
                   .kind = Spec::Kind::reduce,
                   .best_data = "swiss-roll"},
          .outputs = {kEmbedding, kGeodesics},
          .methods = {{"transform", {{samples_input()}, {}, "Tensor"}, transform},
                      {"reconstruction_error", {{}, {}, "number"}, reconstruction_error}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest_neighbour_graph,
          .sklearn = {.module = "manifold"}};
}

}  // namespace cp::inline reduce
