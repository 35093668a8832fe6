#pragma once

#include "bindings/convert.hpp"
#include "protocol/wire.hpp"

// A request or a reply in JavaScript: a list of its bytes, and then of each of its large arrays.
namespace cp {

template <class T>
emscripten::val to_parcel(T item) {
  emscripten::val parcel = emscripten::val::array();
  const Bytes bytes = encode(std::move(item), [&](std::span<std::uint8_t> array) {
    parcel.call<void>("push", view_of(array).call<emscripten::val>("slice"));
  });
  parcel.call<void>("unshift", vector_to_js(bytes));
  return parcel;
}

template <class T>
T from_parcel(const emscripten::val& parcel) {
  int next = 1;
  return decode<T>(vector_from_js<std::uint8_t>(parcel[0]), [&](std::span<std::uint8_t> array) {
    view_of(array).call<void>("set", parcel[next++]);
  });
}

}  // namespace cp
