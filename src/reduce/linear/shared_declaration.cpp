#include <algorithm>

#include "core/validate.hpp"
#include "reduce/linear/declarations.hpp"

namespace cp::inline reduce {
namespace {

Record suggest(const Record& arguments, const Record& /*chosen*/) {
  const Matrix& X = arguments["X"].matrix();
  return {{"n_components", std::min({2, X.rows, X.cols})}};
}

// The data, a working copy, and up to three square matrices that are no larger.
int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / sizeof(double) / 5 / columns);
}

}  // namespace

Estimator linear_reducer(const char* id, const char* name, int code_lines, Parameters parameters) {
  parameters.insert(parameters.begin(),
                    {.name = "n_components",
                     .types = takes::integer | takes::none,
                     .range = at_least(1),
                     .control = {.place = Control::Place::main, .low = 1, .high = 64},
                     .playground = 2});
  return {.spec = {id, name, std::move(parameters), code_lines, Spec::Kind::reduce},
          .max_rows = max_rows,
          .suggest = suggest};
}

Method matrix_method(const char* name, Value (*call)(const Record& arguments, Model& model),
                     const char* input) {
  Parameter matrix = samples_input();
  matrix.name = input;
  return {name, {{matrix}, {}, "Tensor"}, call};
}

Parameter flag_parameter(const char* name, bool initial) {
  return {.name = name, .types = takes::flag, .initial = initial};
}

const Matrix& reduced_input(const Record& arguments, int components) {
  const Matrix& Z = arguments["Z"].matrix();
  if (Z.cols == components) return Z;
  throw Error(Error::kInvalidData,
              {"linear.error.reduced", {{"columns", Z.cols}, {"expected", components}}});
}

void require_cells(double rows, double columns) {
  if (rows * columns <= kMaxCells) return;
  throw Error(Error::kTooLarge,
              {"linear.error.cells", {{"rows", rows}, {"columns", columns}, {"limit", kMaxCells}}});
}

}  // namespace cp::inline reduce
