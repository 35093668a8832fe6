#pragma once

#include <emscripten/val.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/value.hpp"

// Conversions between JavaScript and C++. Arrays of numbers travel as `{data, shape}`, or out as a
// bare typed array if they have one axis. A list of texts may come in as `{texts, places}`
// (web/library/values.ts is the other half), and a long text as `{utf8}`, its bytes.
namespace cp {

Value from_js(const emscripten::val& value);
/// Undefined gives an empty record.
Record record_from_js(const emscripten::val& object);
/// With `raw`, a text of 250,000 bytes or more goes out as `{utf8}` too. Bytes are quicker to make,
/// to store and to hand to a worker.
emscripten::val to_js(const Value& value, bool raw = false);

/// A typed array over the module's memory, valid until that grows.
template <class Items>
emscripten::val view_of(const Items& items) {
  return emscripten::val(emscripten::typed_memory_view(items.size(), items.data()));
}

template <class T>
std::vector<T> vector_from_js(const emscripten::val& array) {
  // A vector zeroes what it adds. A piece at a time, that costs no second trip to memory.
  constexpr std::size_t kPiece = 1 << 15;
  const auto size = array["length"].as<std::size_t>();
  const char* const part = array.isArray() ? "slice" : "subarray";
  std::vector<T> items;
  items.reserve(size);
  for (std::size_t from = 0; from < size; from += kPiece) {
    items.resize(std::min(size, from + kPiece));
    view_of(std::span(items).subspan(from))
        .template call<void>("set", array.call<emscripten::val>(part, from, items.size()));
  }
  return items;
}

/// A typed array that owns a copy.
template <class T>
emscripten::val vector_to_js(const std::vector<T>& items) {
  return view_of(items).template call<emscripten::val>("slice");
}

}  // namespace cp
