#include <algorithm>

#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/isomap/isomap.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline reduce {
namespace {

constexpr Attribute<Matrix> kGeodesics{"dist_matrix_"};
constexpr Attribute<std::vector<double>> kEigenvalues{"_eigenvalues"};
constexpr Attribute<std::vector<double>> kMeanSquares{"_mean_squares"};

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  auto options = arguments.read<IsomapOptions>();
  require_below_rows("n_neighbors", options.n_neighbors, X.rows);
  require_at_most_rows("n_components", options.n_components, X.rows);
  options.metric = read_metric(arguments, X);
  IsomapResult result;
  co_await isomap(X, options, result);
  model.attributes = {kEmbedding(result.scaling.embedding), kGeodesics(result.geodesics),
                      kEigenvalues(result.scaling.eigenvalues),
                      kMeanSquares(result.scaling.mean_squares), kFittedRows(arguments.shared_X())};
  if (result.pieces > 1) {
    model.warnings.push_back({"isomap.warning.pieces", {{"pieces", result.pieces}}});
  }
  if (model.watched) model.story = isomap_story(arguments.shared_X(), options, result);
}

ClassicalScaling scaling_of(const Model& model) {
  return {model[kEmbedding], model[kEigenvalues], model[kMeanSquares]};
}

Value transform(const Arguments& arguments, Model& model) {
  return isomap_transform(
      fitted_neighbours(arguments, arguments.read<IsomapOptions>().n_neighbors, model),
      model[kGeodesics], scaling_of(model));
}

Value reconstruction_error(const Arguments& /*arguments*/, Model& model) {
  return scaling_error(model[kGeodesics], scaling_of(model));
}

int max_rows(const Arguments& arguments, int columns) {
  const auto options = arguments.read<IsomapOptions>();
  const double links = 100.0 * options.n_neighbors;
  // A geodesic is copied twice on its way out.
  return rows_within_budget(32.0 * columns + 64.0 * options.n_components + links, 24);
}

}  // namespace

Estimator declare_isomap() {
  Parameters parameters =
      neighbour_graph_parameters(&IsomapOptions::n_neighbors, &IsomapOptions::n_components);
  parameters.push_back(metric_parameter("minkowski"));
  parameters.push_back(minkowski_p_parameter());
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
