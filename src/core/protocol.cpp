#include "core/protocol.hpp"

namespace cp {

Record playground_values(const Spec& spec, const Record& chosen, double seed) {
  Record values;
  for (const Parameter& parameter : spec.parameters) {
    const Value& fallback = parameter.name == "random_state" ? Value(seed) : parameter.initial;
    values.set(parameter.name, parameter.playground.is_none() ? fallback : parameter.playground);
  }
  values.merge(chosen);
  // A Scene must give the same picture every time.
  if (values.has("random_state") && values["random_state"].is_none())
    values.set("random_state", seed);
  return values;
}

}  // namespace cp
