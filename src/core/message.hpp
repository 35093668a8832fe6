#pragma once

#include <exception>
#include <string>
#include <tuple>
#include <utility>

#include "core/value.hpp"

namespace cp {

/// Something to tell a user: a key into `src/texts`, and the values that its sentence needs.
struct Message {
  std::string key;
  Record values;

  bool empty() const { return key.empty(); }
  bool operator==(const Message&) const = default;
  auto fields() { return std::tie(key, values); }
};

/// A refusal caused by the user's input. Our own bugs throw `std::logic_error`.
class Error : public std::exception {
 public:
  /// What JavaScript sees as `error.code`.
  static constexpr const char* kInvalidParameter = "invalid_parameter";
  static constexpr const char* kInvalidData = "invalid_data";
  static constexpr const char* kTooLarge = "too_large";
  static constexpr const char* kNotFitted = "not_fitted";

  Error(const char* code, Message message) : code(code), message(std::move(message)) {}
  const char* what() const noexcept override { return message.key.c_str(); }

  const char* code;
  Message message;
};

}  // namespace cp
