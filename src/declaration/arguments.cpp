#include "declaration/arguments.hpp"

#include "core/message.hpp"
#include "core/validate.hpp"

namespace cp::inline declaration {

void Arguments::add(std::string_view owner, const Parameters& parameters, const Record& given) {
  for (const auto& [name, value] : checked(owner, parameters, given)) {
    if (!value.is_none() || !has(name)) set(name, value);
  }
  declared_.push_back(&parameters);
}

const Value& Arguments::samples() const {
  return (*this)["X"];
}

Arguments Arguments::with_samples(Value X) const {
  Arguments other = *this;
  other.set("X", std::move(X));
  return other;
}

void Arguments::fill(const void* type, void* owner) const {
  for (const Parameters* parameters : declared_) {
    for (const Parameter& parameter : *parameters) {
      if (parameter.binding.type == type)
        parameter.binding.write(owner, parameter, (*this)[parameter.name]);
    }
  }
}

const Value& seed_of(const Arguments& arguments) {
  return arguments["random_state"];
}

RandomState random_state(const Arguments& arguments) {
  const Value& seed = seed_of(arguments);
  return RandomState(seed.is_none() ? fresh_seed() : static_cast<std::uint32_t>(seed.number()));
}

std::vector<double> sample_weights(const Arguments& arguments, int rows) {
  const Value& weights = arguments["sample_weight"];
  if (weights.is_none()) return {};
  require_shape("sample_weight", weights, {rows});
  return weights.reals();
}

void require_shape(std::string_view name, const Value& array, const std::vector<int>& expected) {
  if (array.shape() == expected) return;
  throw Error(Error::kInvalidParameter,
              {"error.shape",
               {{"name", std::string(name)}, {"shape", array.shape()}, {"expected", expected}}});
}

void require_at_most_rows(std::string_view name, double value, int rows) {
  if (value <= rows) return;
  throw Error(
      Error::kInvalidParameter,
      {"error.above_rows", {{"name", std::string(name)}, {"value", value}, {"rows", rows}}});
}

}  // namespace cp::inline declaration
