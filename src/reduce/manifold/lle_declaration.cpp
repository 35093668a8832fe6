#include <algorithm>
#include <cmath>

#include "declaration/result_size.hpp"
#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/lle.hpp"
#include "spatial/neighbours_declaration.hpp"

namespace cp::inline reduce {
namespace {

void require_enough_neighbours(const LleOptions& options) {
  const double d = options.n_components;
  const double least = options.method == LleOptions::Method::hessian ? d * (d + 3) / 2 + 1 : d + 1;
  if (options.method == LleOptions::Method::standard || options.n_neighbors >= least) return;
  throw Error(Error::kInvalidParameter,
              {"error.at_least",
               {{"name", "n_neighbors"}, {"value", options.n_neighbors}, {"limit", least}}});
}

Run fit(const Arguments& arguments, Model& model) {
  const auto options = arguments.read<LleOptions>();
  const Matrix& X = arguments.X();
  require_below_rows("n_neighbors", options.n_neighbors, X.rows);
  require_below_rows("n_components", options.n_components, X.rows);
  require_enough_neighbours(options);

  LleResult result;
  co_await locally_linear_embedding(X, options, result);
  model.attributes = {kEmbedding(result.embedding),
                      {"reconstruction_error_", result.error},
                      kFittedRows(arguments.shared_X())};
  if (result.pieces > 1) {
    model.warnings.push_back({"lle.warning.pieces", {{"pieces", result.pieces}}});
  } else if (!result.converged) {
    model.warnings.push_back({"lle.warning.unsettled"});
  }
  if (model.watched) model.story = lle_story(arguments.shared_X(), result);
}

Value transform(const Arguments& arguments, Model& model) {
  const auto options = arguments.read<LleOptions>();
  require_cells(arguments.X().rows, model[kEmbedding].cols);
  const NeighbourTable neighbours = fitted_neighbours(arguments, options.n_neighbors, model);
  Matrix weights;
  rebuilding_weights(arguments.X(), model[kFittedRows], neighbours, options.reg, weights).finish();
  return weighted_means(neighbours, weights, model[kEmbedding]);
}

int max_rows(const Arguments& arguments, int columns) {
  const auto options = arguments.read<LleOptions>();
  const double links = 200.0 * options.n_neighbors;
  const double row_bytes = 16.0 * columns + 64.0 * options.n_components + links;
  // On a surface, a row of the factor is some 3√(nk) wide.
  constexpr double kFactorRows = 1e5;
  const double fitting = kFactorRows / std::cbrt(options.n_neighbors);
  return static_cast<int>(std::min(fitting, (kMemoryBudget - kLleFactorBytes) / row_bytes));
}

}  // namespace

Estimator declare_lle() {
  Parameters parameters =
      neighbour_graph_parameters(&LleOptions::n_neighbors, &LleOptions::n_components, 1e-6, 100);
  parameters.push_back(parameter(
      "reg", &LleOptions::reg,
      {.initial = 1e-3,
       .range = between(0, 1e100),
       .control = {.place = Control::Place::more, .low = 1e-6, .high = 1, .logarithmic = true}}));
  parameters.push_back(parameter("method", &LleOptions::method,
                                 {.initial = "standard",
                                  .choices = {"standard"},
                                  .library_choices = {"hessian", "modified", "ltsa"}}));
  parameters.push_back(random_state_parameter());
  return {.spec = {.id = "lle",
                   .name = "LocallyLinearEmbedding",
                   .parameters = std::move(parameters),
                   .code_lines = 4,
                   .kind = Spec::Kind::reduce,
                   .best_data = "swiss-roll"},
          .outputs = {kEmbedding, {"reconstruction_error_", "number"}},
          .methods = {{"transform", {{samples_input()}, {}, "Tensor"}, transform}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest_neighbour_graph,
          .sklearn = {.module = "manifold", .caveat = "pipeline.script.differs"}};
}

}  // namespace cp::inline reduce
