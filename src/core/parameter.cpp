#include "core/parameter.hpp"

#include <algorithm>

namespace cp {

const Parameter* find_parameter(const Parameters& parameters, std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

const Parameter* Spec::count_parameter() const {
  const auto found = std::ranges::find_if(parameters, &Parameter::counts);
  return found == parameters.end() ? nullptr : &*found;
}

Parameter samples_input() {
  return {.name = "X", .types = takes::matrix};
}

Parameter sample_weight_option() {
  return {.name = "sample_weight", .types = takes::vector | takes::none};
}

Parameter random_state_parameter() {
  return {.name = "random_state",
          .types = takes::integer | takes::none,
          .range = between(0, UINT32_MAX)};
}

}  // namespace cp
