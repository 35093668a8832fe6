#include "declaration/pausable.hpp"
#include "metrics/declarations.hpp"
#include "reduce/manifold/declarations.hpp"
#include "reduce/manifold/trustworthiness.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline reduce {
namespace {

struct Settings {
  Value X_embedded;
  int n_neighbors = 0;
};

Run score(const Arguments& arguments, Value& result) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  const Matrix& embedding = settings.X_embedded.matrix();
  require_shape("X_embedded", settings.X_embedded, {X.rows, embedding.cols});
  const int k = settings.n_neighbors;
  if (2.0 * k >= X.rows) {
    throw Error(Error::kInvalidParameter,
                {"manifold.error.half_rows", {{"value", k}, {"rows", X.rows}}});
  }
  if (const int limit = most_rows_in_pairs(2. * X.cols + 8. * k); X.rows > limit) {
    throw Error(
        Error::kTooLarge,
        {"error.rows_limit", {{"owner", "trustworthiness"}, {"rows", X.rows}, {"limit", limit}}});
  }
  const auto [points, metric] = measured_rows(arguments, arguments.shared_X());
  double trust = 0;
  co_await trustworthiness(*points, embedding, k, metric, trust);
  result = trust;
}

}  // namespace

Function declare_trustworthiness() {
  const Parameter embedded =
      parameter("X_embedded", &Settings::X_embedded, {.types = takes::matrix});
  const Parameter neighbours =
      parameter("n_neighbors", &Settings::n_neighbors, {.initial = 5, .range = at_least(1)});
  return {
      .spec = {.name = "trustworthiness",
               .parameters = {neighbours, metric_or_table_parameter(), metric_params_parameter()}},
      .inputs = {samples_input(), embedded},
      .returns = "number",
      .call = pausable<score>()};
}

}  // namespace cp::inline reduce
