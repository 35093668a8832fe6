#pragma once

#include "protocol/wire.hpp"

// A struct as a Value, for a question's options or an answer's values.
namespace cp::inline protocol {

template <class T>
Value packed(T item) {
  const Bytes bytes = encode(std::move(item));
  return std::vector<int>(bytes.begin(), bytes.end());
}

template <class T>
T unpacked(const Value& value) {
  return decode<T>(Bytes(value.integers().begin(), value.integers().end()));
}

}  // namespace cp::inline protocol
