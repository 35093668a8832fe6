#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <vector>

#include "core/value.hpp"

// Conversions between JavaScript and C++. Arrays of numbers travel as `{data, shape}`, or out as a
// bare typed array if they have one axis (web/library/values.ts is the other half).
namespace cp {

Value from_js(const emscripten::val& value);
/// Undefined gives an empty record.
Record record_from_js(const emscripten::val& object);
emscripten::val to_js(const Value& value);

template <class T>
std::vector<T> vector_from_js(const emscripten::val& array) {
  std::vector<T> items(array["length"].as<std::size_t>());
  emscripten::val(emscripten::typed_memory_view(items.size(), items.data()))
      .call<void>("set", array);
  return items;
}

/// A typed array that owns a copy.
template <class T>
emscripten::val vector_to_js(const std::vector<T>& items) {
  return emscripten::val(emscripten::typed_memory_view(items.size(), items.data()))
      .template call<emscripten::val>("slice");
}

}  // namespace cp
