#include <algorithm>
#include <cmath>

#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/lle.hpp"

namespace cp::inline reduce {
namespace {

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  require_below_rows(arguments, "n_neighbors", X.rows);
  require_below_rows(arguments, "n_components", X.rows);
  const LleOptions options{.n_neighbors = arguments["n_neighbors"].integer(),
                           .n_components = arguments["n_components"].integer(),
                           .reg = arguments["reg"].number()};
  LleResult result;
  co_await locally_linear_embedding(X, options, result);
  model.attributes = {{"embedding_", result.embedding},
                      {"reconstruction_error_", result.error},
                      {"_X", arguments["X"]}};
  if (result.pieces > 1) {
    model.warnings.push_back({"lle.warning.pieces", {{"pieces", result.pieces}}});
  } else if (!result.converged) {
    model.warnings.push_back({"lle.warning.unsettled"});
  }
  if (model.watched) model.story = lle_story(arguments["X"].shared_matrix(), result);
}

Value transform(const Record& arguments, Model& model) {
  const NeighbourTable neighbours = fitted_neighbours(arguments, model);
  Matrix weights;
  rebuilding_weights(arguments["X"].matrix(), model.attributes["_X"].matrix(), neighbours,
                     arguments["reg"].number(), weights)
      .finish();
  return weighted_means(neighbours, weights, model.attributes["embedding_"].matrix());
}

int max_rows(const Record& arguments, int columns) {
  const double links = 200 * arguments["n_neighbors"].number();
  const double row_bytes = 16.0 * columns + 64 * arguments["n_components"].number() + links;
  // On a surface, a row of the factor is some 3√(nk) wide.
  constexpr double kFactorRows = 1e5;
  const double fitting = kFactorRows / std::cbrt(arguments["n_neighbors"].number());
  return static_cast<int>(std::min(fitting, (kMemoryBudget - kLleFactorBytes) / row_bytes));
}

}  // namespace

Estimator lle_estimator() {
  Parameters parameters = neighbour_graph_parameters();
  parameters.push_back(
      {.name = "reg",
       .types = takes::real,
       .initial = 1e-3,
       .range = between(0, 1e100),
       .control = {.place = Control::Place::more, .low = 1e-6, .high = 1, .logarithmic = true}});
  parameters.push_back({.name = "method", .initial = "standard", .choices = {"standard"}});
  parameters.push_back(random_state_parameter());
  return {.spec = {"lle", "LocallyLinearEmbedding", std::move(parameters), 4, Spec::Kind::reduce},
          .outputs = {{"embedding_", "Tensor"}, {"reconstruction_error_", "number"}},
          .methods = {{"transform", {{samples_input()}, {}, "Tensor"}, transform}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest_neighbour_graph};
}

}  // namespace cp::inline reduce
