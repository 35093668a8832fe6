#include <cmath>

#include "declaration/result_size.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/declarations.hpp"
#include "reduce/linear/random_projection.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline reduce {
namespace {

constexpr Attribute<Matrix> kInverse{"inverse_components_"};

struct Settings {
  double eps = 0;
  std::optional<double> density;
  bool compute_inverse_components = false;
  double n_samples = 0;
};

int read_dimensions(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  const Value& given = arguments.read<Reduction>().n_components;
  const double k = given.is_number() ? given.number() : safe_dimensions(X.rows, settings.eps);
  const Record values{{"value", k}, {"eps", settings.eps}, {"rows", X.rows}, {"columns", X.cols}};
  if (!given.is_number() && (k < 1 || k > X.cols)) {
    throw Error(Error::kInvalidParameter, {"projection.error.auto", values});
  }
  require_cells(k, X.cols);
  if (k > X.cols) model.warnings.push_back({"projection.warning.wider", values});
  return static_cast<int>(k);
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  RandomState random = random_state(arguments);
  Matrix components(read_dimensions(arguments, model), X.cols);
  const bool sparse = arguments.has("density");
  if (sparse) {
    const double density = arguments.read<Settings>().density.value_or(1 / std::sqrt(X.cols));
    co_await draw_sparse(density, random, components);
    model.attributes.set("density_", density);
  } else {
    co_await draw_gaussian(random, components);
  }
  model.attributes.merge({{"n_components_", components.rows}, {kInverse.name, {}}});
  if (arguments.read<Settings>().compute_inverse_components) {
    Matrix inverse;
    co_await pseudo_inverse(components, inverse);
    model.set(kInverse, std::move(inverse));
  }
  if (model.watched) co_await projection_story(X, components, sparse, model.story);
  model.set(kComponents, std::move(components));
}

Value transform(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const Matrix& components = model[kComponents];
  require_cells(X.rows, components.rows);
  return apply_projection(X, components);
}

Value inverse_transform(const Arguments& arguments, Model& model) {
  const Matrix& components = model[kComponents];
  const Matrix& Z = reduced_input(arguments, components.rows);
  require_cells(Z.rows, components.cols);
  if (model.has(kInverse)) return projected(Z, {}, model[kInverse]);
  Matrix inverse;
  pseudo_inverse(components, inverse).finish();
  return projected(Z, {}, inverse);
}

Parameter eps_parameter() {
  return parameter("eps", &Settings::eps, {.initial = 0.1, .range = {0, 1, true, true}});
}

Estimator projection(const char* id, const char* name, Parameters parameters) {
  parameters.push_back(eps_parameter());
  parameters.push_back(parameter("compute_inverse_components",
                                 &Settings::compute_inverse_components, {.initial = false}));
  parameters.push_back(random_state_parameter());
  Estimator estimator = linear_reducer(id, name, "random_projection", std::move(parameters));
  Parameter& n_components = estimator.spec.parameters.front();
  n_components.types = takes::integer;
  n_components.initial = "auto";
  n_components.choices = {"auto"};
  estimator.outputs = {
      kComponents, {"n_components_", "number"}, {"inverse_components_", "Tensor | null"}};
  estimator.methods = {matrix_method("transform", transform), inverse_method(inverse_transform)};
  estimator.fit = fit;
  return estimator;
}

}  // namespace

Estimator declare_gaussian_projection() {
  return projection("gaussian-projection", "GaussianRandomProjection", {});
}

Estimator declare_sparse_projection() {
  Estimator estimator =
      projection("sparse-projection", "SparseRandomProjection",
                 {parameter("density", &Settings::density,
                            {.types = takes::real,
                             .initial = "auto",
                             .range = {0, 1, true, false},
                             .choices = {"auto"},
                             .control = {.place = Control::Place::more, .low = 0.01, .high = 1}}),
                  flag_parameter("dense_output", false)});
  estimator.outputs.push_back({"density_", "number"});
  return estimator;
}

Function declare_johnson_lindenstrauss() {
  return {.spec = {.name = "johnson_lindenstrauss_min_dim", .parameters = {eps_parameter()}},
          .inputs = {parameter("n_samples", &Settings::n_samples, {.range = at_least(1)})},
          .returns = "number",
          .call = [](const Arguments& arguments) -> Value {
            const auto settings = arguments.read<Settings>();
            return safe_dimensions(settings.n_samples, settings.eps);
          }};
}

}  // namespace cp::inline reduce
