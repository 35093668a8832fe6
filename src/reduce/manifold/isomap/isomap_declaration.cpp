#include <algorithm>

#include "declaration/arguments.hpp"
#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/isomap/isomap.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline reduce {
namespace {

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  require_below_rows(arguments, "n_neighbors", X.rows);
  require_at_most_rows(arguments, "n_components", X.rows);
  const IsomapOptions options{.n_neighbors = arguments["n_neighbors"].integer(),
                              .n_components = arguments["n_components"].integer(),
                              .metric = read_metric(arguments, X)};
  IsomapResult result;
  co_await isomap(X, options, result);
  model.attributes = {{"embedding_", result.scaling.embedding},
                      {"dist_matrix_", result.geodesics},
                      {"_eigenvalues", result.scaling.eigenvalues},
                      {"_mean_squares", result.scaling.mean_squares},
                      {"_X", arguments["X"]}};
  if (result.pieces > 1) {
    model.warnings.push_back({"isomap.warning.pieces", {{"pieces", result.pieces}}});
  }
  if (model.watched) model.story = isomap_story(arguments["X"].shared_matrix(), options, result);
}

ClassicalScaling scaling_of(const Model& model) {
  return {model.attributes["embedding_"].matrix(), model.attributes["_eigenvalues"].reals(),
          model.attributes["_mean_squares"].reals()};
}

Value transform(const Record& arguments, Model& model) {
  return isomap_transform(fitted_neighbours(arguments, model),
                          model.attributes["dist_matrix_"].matrix(), scaling_of(model));
}

Value reconstruction_error(const Record& /*arguments*/, Model& model) {
  return scaling_error(model.attributes["dist_matrix_"].matrix(), scaling_of(model));
}

int max_rows(const Record& arguments, int columns) {
  const double links = 100 * arguments["n_neighbors"].number();
  // A geodesic is copied twice on its way out.
  return rows_within_budget(32.0 * columns + 64 * arguments["n_components"].number() + links, 24);
}

}  // namespace

Estimator isomap_estimator() {
  Parameters parameters = neighbour_graph_parameters();
  parameters.push_back(metric_parameter("minkowski"));
  parameters.push_back(minkowski_p_parameter());
  parameters.push_back({.name = "path_method", .initial = "auto", .choices = {"auto", "FW", "D"}});
  return {.spec = {"isomap", "Isomap", std::move(parameters), 4, Spec::Kind::reduce},
          .outputs = {{"embedding_", "Tensor"}, {"dist_matrix_", "Tensor"}},
          .methods = {{"transform", {{samples_input()}, {}, "Tensor"}, transform},
                      {"reconstruction_error", {{}, {}, "number"}, reconstruction_error}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest_neighbour_graph};
}

}  // namespace cp::inline reduce
