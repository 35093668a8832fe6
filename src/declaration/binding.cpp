#include "declaration/binding.hpp"

namespace cp::inline declaration {

int choice_index(const Parameter& parameter, const Value& value) {
  int index = 0;
  for (const auto* choices : {&parameter.choices, &parameter.library_choices}) {
    for (const std::string& choice : *choices) {
      if (value.is(choice)) return index;
      ++index;
    }
  }
  return index;
}

void assign(bool& member, const Parameter& parameter, const Value& value) {
  if (value.kind() == Value::Kind::flag) member = value.flag();
  if (value.is_text()) member = choice_index(parameter, value) == 1;
}

void assign(int& member, const Parameter& /*parameter*/, const Value& value) {
  if (value.is_number()) member = value.integer();
}

void assign(double& member, const Parameter& /*parameter*/, const Value& value) {
  if (value.is_number()) member = value.number();
}

void assign(std::optional<int>& member, const Parameter& /*parameter*/, const Value& value) {
  if (value.is_number()) member = value.integer();
}

void assign(std::optional<double>& member, const Parameter& /*parameter*/, const Value& value) {
  if (value.is_number()) member = value.number();
}

void assign(std::string& member, const Parameter& /*parameter*/, const Value& value) {
  if (value.is_text()) member = value.text();
}

void assign(Value& member, const Parameter& /*parameter*/, const Value& value) {
  member = value;
}

Parameter parameter(const char* name, Member member, Parameter details) {
  details.name = name;
  const bool is_menu = member.types == takes::flag && !details.choices.empty();
  if (details.types == 0 && !is_menu) details.types = member.types;
  return bound(std::move(details), member);
}

Parameter bound(Parameter parameter, Member member) {
  parameter.binding = member.binding;
  return parameter;
}

}  // namespace cp::inline declaration
