#include "declaration/arguments.hpp"
#include "metrics/declarations.hpp"
#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/trustworthiness.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline reduce {
namespace {

Value call(const Record& arguments) {
  const Matrix& X = arguments["X"].matrix();
  const Matrix& embedding = arguments["X_embedded"].matrix();
  require_shape(arguments, "X_embedded", {X.rows, embedding.cols});
  const int k = arguments["n_neighbors"].integer();
  if (2.0 * k >= X.rows) {
    throw Error(Error::kInvalidParameter,
                {"manifold.error.half_rows", {{"value", k}, {"rows", X.rows}}});
  }
  if (const int limit = most_rows_in_pairs(2. * X.cols + 8. * k); X.rows > limit) {
    throw Error(
        Error::kTooLarge,
        {"error.rows_limit", {{"owner", "trustworthiness"}, {"rows", X.rows}, {"limit", limit}}});
  }
  return trustworthiness(X, embedding, k, read_metric(arguments, X));
}

}  // namespace

Function trustworthiness_function() {
  Parameter embedded = samples_input();
  embedded.name = "X_embedded";
  const Parameter neighbours{
      .name = "n_neighbors", .types = takes::integer, .initial = 5, .range = at_least(1)};
  return {.spec = {.name = "trustworthiness", .parameters = {neighbours, metric_parameter()}},
          .inputs = {samples_input(), embedded},
          .returns = "number",
          .call = call};
}

}  // namespace cp::inline reduce
