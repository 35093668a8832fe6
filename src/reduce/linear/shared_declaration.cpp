#include <algorithm>

#include "reduce/linear/declarations.hpp"

namespace cp::inline reduce {
namespace {

Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  const Matrix& X = arguments.X();
  return {{"n_components", std::min({2, X.rows, X.cols})}};
}

// The data, a working copy, and up to three square matrices that are no larger.
int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / sizeof(double) / 5 / columns);
}

}  // namespace

Estimator linear_reducer(const char* id, const char* name, const char* sklearn_module,
                         Parameters parameters) {
  parameters.insert(parameters.begin(),
                    parameter("n_components", &Reduction::n_components,
                              {.types = takes::integer | takes::none,
                               .range = at_least(1),
                               .control = {.place = Control::Place::main, .low = 1, .high = 64},
                               .playground = 2,
                               .counts = true}));
  return {.spec = {id, name, std::move(parameters), 4, Spec::Kind::reduce},
          .max_rows = max_rows,
          .suggest = suggest,
          .sklearn = {sklearn_module}};
}

Method matrix_method(const char* name, Value (*call)(const Arguments& arguments, Model& model)) {
  return {name, {{samples_input()}, {}, "Tensor"}, call};
}

Method inverse_method(Value (*call)(const Arguments& arguments, Model& model)) {
  const Parameter Z = parameter("Z", &Reduction::Z, {.types = takes::matrix});
  return {"inverse_transform", {{Z}, {}, "Tensor"}, call};
}

Parameter flag_parameter(const char* name, bool initial) {
  return {.name = name, .types = takes::flag, .initial = initial};
}

const Matrix& reduced_input(const Arguments& arguments, int components) {
  // The arguments share the matrix, and keep it alive.
  const Matrix& Z = *arguments.read<Reduction>().Z.shared_matrix();
  if (Z.cols == components) return Z;
  throw Error(Error::kInvalidData,
              {"linear.error.reduced", {{"columns", Z.cols}, {"expected", components}}});
}

}  // namespace cp::inline reduce
