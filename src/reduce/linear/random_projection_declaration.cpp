#include <cmath>

#include "declaration/arguments.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/declarations.hpp"
#include "reduce/linear/random_projection.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline reduce {
namespace {

int read_dimensions(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const Value& given = arguments["n_components"];
  const double k =
      given.is_number() ? given.number() : safe_dimensions(X.rows, arguments["eps"].number());
  const Record values{
      {"value", k}, {"eps", arguments["eps"]}, {"rows", X.rows}, {"columns", X.cols}};
  if (!given.is_number() && (k < 1 || k > X.cols)) {
    throw Error(Error::kInvalidParameter, {"projection.error.auto", values});
  }
  require_cells(k, X.cols);
  if (k > X.cols) model.warnings.push_back({"projection.warning.wider", values});
  return static_cast<int>(k);
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  RandomState random = random_state(arguments);
  Matrix components(read_dimensions(arguments, model), X.cols);
  const bool sparse = arguments.has("density");
  if (sparse) {
    const Value& given = arguments["density"];
    const double density = given.is_number() ? given.number() : 1 / std::sqrt(X.cols);
    co_await draw_sparse(density, random, components);
    model.attributes.set("density_", density);
  } else {
    co_await draw_gaussian(random, components);
  }
  model.attributes.merge({{"n_components_", components.rows}, {"inverse_components_", {}}});
  if (arguments["compute_inverse_components"].flag()) {
    Matrix inverse;
    co_await pseudo_inverse(components, inverse);
    model.attributes.set("inverse_components_", std::move(inverse));
  }
  if (model.watched) co_await projection_story(X, components, sparse, model.story);
  model.attributes.set("components_", std::move(components));
}

Value transform(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const Matrix& components = model.attributes["components_"].matrix();
  require_cells(X.rows, components.rows);
  return apply_projection(X, components);
}

Value inverse_transform(const Record& arguments, Model& model) {
  const Matrix& components = model.attributes["components_"].matrix();
  const Matrix& Z = reduced_input(arguments, components.rows);
  require_cells(Z.rows, components.cols);
  const Value& kept = model.attributes["inverse_components_"];
  if (kept.is_array()) return projected(Z, {}, kept.matrix());
  Matrix inverse;
  pseudo_inverse(components, inverse).finish();
  return projected(Z, {}, inverse);
}

Parameter eps_parameter() {
  return {.name = "eps", .types = takes::real, .initial = 0.1, .range = {0, 1, true, true}};
}

Estimator projection(const char* id, const char* name, Parameters parameters) {
  parameters.push_back(eps_parameter());
  parameters.push_back(flag_parameter("compute_inverse_components", false));
  parameters.push_back(random_state_parameter());
  Estimator estimator = linear_reducer(id, name, 4, std::move(parameters));
  Parameter& n_components = estimator.spec.parameters.front();
  n_components.types = takes::integer;
  n_components.initial = "auto";
  n_components.choices = {"auto"};
  estimator.outputs = {{"components_", "Tensor"},
                       {"n_components_", "number"},
                       {"inverse_components_", "Tensor | null"}};
  estimator.methods = {matrix_method("transform", transform),
                       matrix_method("inverse_transform", inverse_transform, "Z")};
  estimator.fit = fit;
  return estimator;
}

}  // namespace

Estimator gaussian_projection_declaration() {
  return projection("gaussian-projection", "GaussianRandomProjection", {});
}

Estimator sparse_projection_declaration() {
  Estimator estimator =
      projection("sparse-projection", "SparseRandomProjection",
                 {{.name = "density",
                   .types = takes::real,
                   .initial = "auto",
                   .range = {0, 1, true, false},
                   .choices = {"auto"},
                   .control = {.place = Control::Place::more, .low = 0.01, .high = 1}},
                  flag_parameter("dense_output", false)});
  estimator.outputs.push_back({"density_", "number"});
  return estimator;
}

Function johnson_lindenstrauss_declaration() {
  return {.spec = {.name = "johnson_lindenstrauss_min_dim", .parameters = {eps_parameter()}},
          .inputs = {{.name = "n_samples", .types = takes::real, .range = at_least(1)}},
          .returns = "number",
          .call = [](const Record& arguments) -> Value {
            return safe_dimensions(arguments["n_samples"].number(), arguments["eps"].number());
          }};
}

}  // namespace cp::inline reduce
