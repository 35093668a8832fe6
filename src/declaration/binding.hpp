#pragma once

#include <optional>
#include <string>
#include <type_traits>

#include "core/parameter.hpp"

// Ties a parameter to a member of a struct, so that the code that uses it names no string.
namespace cp::inline declaration {

/// Its address stands for a type.
template <class Struct>
inline char type_tag = 0;

/// The place of a text among a parameter's `choices` and then its `library_choices`.
int choice_index(const Parameter& parameter, const Value& value);

// Each leaves the member as it is if the value is of another kind, such as none or "auto".
void assign(bool& member, const Parameter& parameter, const Value& value);
void assign(int& member, const Parameter& parameter, const Value& value);
void assign(double& member, const Parameter& parameter, const Value& value);
void assign(std::optional<int>& member, const Parameter& parameter, const Value& value);
void assign(std::optional<double>& member, const Parameter& parameter, const Value& value);
void assign(std::string& member, const Parameter& parameter, const Value& value);
void assign(Value& member, const Parameter& parameter, const Value& value);
template <class Enum>
  requires std::is_enum_v<Enum>
void assign(Enum& member, const Parameter& parameter, const Value& value) {
  if (value.is_text()) member = static_cast<Enum>(choice_index(parameter, value));
}

/// What a parameter takes, going by the type of its member.
template <class T>
inline constexpr unsigned kTakes = 0;
template <>
inline constexpr unsigned kTakes<bool> = takes::flag;
template <>
inline constexpr unsigned kTakes<int> = takes::integer;
template <>
inline constexpr unsigned kTakes<double> = takes::real;
template <class T>
inline constexpr unsigned kTakes<std::optional<T>> = kTakes<T> | takes::none;

/// Any `&Struct::member`. The struct's type is erased, so that all members of one type share their
/// code, which keeps the download small.
struct Member {
  template <class Struct, class T>
  Member(T Struct::* member)
      : binding{&type_tag<Struct>, reinterpret_cast<Binding::Member>(member), write<T>},
        types(kTakes<T>) {}

  Binding binding;
  unsigned types;

 private:
  template <class T>
  static void write(void* owner, const Parameter& parameter, const Value& value) {
    const auto member = reinterpret_cast<T Binding::AnyStruct::*>(parameter.binding.member);
    assign(static_cast<Binding::AnyStruct*>(owner)->*member, parameter, value);
  }
};

/// A parameter whose value `Arguments::read` puts into `member`. `details` holds the rest of it;
/// without `types`, it takes what the member's type suggests. An enum's values are in the order of
/// the choices, a `bool` with two choices is true for the second, and a `Value` holds anything.
Parameter parameter(const char* name, Member member, Parameter details = {});
/// The same for a parameter that is otherwise complete.
Parameter bound(Parameter parameter, Member member);

}  // namespace cp::inline declaration
