#include "core/validate.hpp"
#include "data/declarations.hpp"

namespace cp::inline data {

Parameter n_samples_parameter(unsigned other_types) {
  return parameter(
      "n_samples", &Sampling::n_samples,
      {.types = takes::integer | other_types,
       .initial = 100,
       .range = at_least(1),
       .control = {.place = Control::Place::main, .low = 10, .high = 1e5, .logarithmic = true},
       .playground = 400});
}

Parameter noise_parameter(Value initial, double playground, double most) {
  return parameter("noise", &Sampling::noise,
                   {.initial = std::move(initial),
                    .range = kDeviations,
                    .control = {.place = Control::Place::main, .high = most},
                    .playground = playground});
}

void require_generable(const char* name, double rows, double columns) {
  constexpr int kMaxGeneratedRows = 5'000'000;
  if (rows > kMaxGeneratedRows) {
    throw Error(Error::kTooLarge, {"data.error.rows",
                                   {{"name", name}, {"rows", rows}, {"limit", kMaxGeneratedRows}}});
  }
  if (rows * columns > kMaxCells) {
    throw Error(Error::kTooLarge,
                {"data.error.cells",
                 {{"name", name}, {"rows", rows}, {"columns", columns}, {"limit", kMaxCells}}});
  }
}

int rows_to_generate(const Arguments& arguments, int columns) {
  const Value rows = arguments.read<Sampling>().n_samples;
  require_generable("n_samples", rows.number(), columns);
  return rows.integer();
}

Function generator(Spec spec, Value (*call)(const Arguments& arguments),
                   const char* sklearn_module) {
  return {.spec = std::move(spec),
          .returns = "{ X: Tensor; y: Int32Array }",
          .call = call,
          .sklearn = {sklearn_module}};
}

Record to_record(Dataset data) {
  return {{"X", std::move(data.X)}, {"y", std::move(data.y)}};
}

}  // namespace cp::inline data
