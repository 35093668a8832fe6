#include "protocol/protocol.hpp"

namespace cp::inline protocol {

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

int ViewSpec::column(int side, int fallback, const std::vector<std::string>& columns) const {
  if (names[side].empty()) return fallback;
  const auto found = std::ranges::find(columns, names[side]);
  return found == columns.end() ? fallback : static_cast<int>(found - columns.begin());
}

std::vector<std::string> feature_names(const Record& generated) {
  std::vector<std::string> names;
  if (!generated.has("feature_names")) return names;
  for (const Value& name : generated["feature_names"].list()) names.push_back(name.text());
  return names;
}

int image_side(const std::vector<std::string>& column_names) {
  // MNIST's files often have no header, or one of their own.
  constexpr int kMnistSide = 28;
  int side = 4;
  while (side * side < count(column_names)) ++side;
  if (side * side != count(column_names)) return 0;
  return side == kMnistSide || column_names[0].starts_with("pixel") ? side : 0;
}

}  // namespace cp::inline protocol
