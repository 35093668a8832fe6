#include "protocol/fit_spec.hpp"

#include <algorithm>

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

Columns generated_columns(const Recipe& recipe, const Record& generated) {
  const bool renamed = count(recipe.columns) == generated["X"].matrix().cols;
  return renamed ? recipe.columns : columns_named(generated["feature_names"]);
}

int ViewSpec::column(int side, const std::vector<std::string>& names) const {
  const Value& asked = axes[side];
  if (asked.is_number()) return asked.integer();
  const auto found = asked.is_text() ? std::ranges::find(names, asked.text()) : names.end();
  return found == names.end() ? side : static_cast<int>(found - names.begin());
}

Axes ViewSpec::plane(int columns, const std::vector<std::string>& names) const {
  const Axes asked{column(0, names), column(1, names)};
  return asked.x < columns && asked.y < columns ? asked : Axes{};
}

}  // namespace cp::inline protocol
