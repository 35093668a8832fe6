#include "declaration/arguments.hpp"

#include "core/message.hpp"

namespace cp {

RandomState random_state(const Record& arguments) {
  const Value& seed = arguments["random_state"];
  return RandomState(seed.is_none() ? fresh_seed() : static_cast<std::uint32_t>(seed.number()));
}

std::vector<double> sample_weights(const Record& arguments, int rows) {
  if (arguments["sample_weight"].is_none()) return {};
  require_shape(arguments, "sample_weight", {rows});
  return arguments["sample_weight"].reals();
}

void require_shape(const Record& arguments, std::string_view name,
                   const std::vector<int>& expected) {
  const std::vector<int>& shape = arguments[name].shape();
  if (shape == expected) return;
  throw Error(
      Error::kInvalidParameter,
      {"error.shape", {{"name", std::string(name)}, {"shape", shape}, {"expected", expected}}});
}

void require_at_most_rows(const Record& arguments, std::string_view name, int rows) {
  if (arguments[name].number() <= rows) return;
  throw Error(Error::kInvalidParameter,
              {"error.above_rows",
               {{"name", std::string(name)}, {"value", arguments[name]}, {"rows", rows}}});
}

}  // namespace cp
