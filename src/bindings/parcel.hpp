#pragma once

#include "bindings/convert.hpp"
#include "protocol/wire.hpp"

// A message in JavaScript: a list of its bytes, and then of each of its large arrays.
namespace cp {

inline emscripten::val copy_of(std::span<std::uint8_t> array) {
  return view_of(array).call<emscripten::val>("slice");
}

/// Of whatever `write(wire)` passes. `pack` gives what stands for a large array.
template <class Write, class Pack = decltype(copy_of)>
emscripten::val write_parcel(const Write& write, const Pack& pack = copy_of) {
  emscripten::val parcel = emscripten::val::array();
  const Freight freight = [&](std::span<std::uint8_t> array) {
    parcel.call<void>("push", pack(array));
  };
  Bytes bytes;
  Wire wire(bytes, freight);
  write(wire);
  parcel.call<void>("unshift", vector_to_js(bytes));
  return parcel;
}

template <class Read>
void read_parcel(const emscripten::val& parcel, const Read& read) {
  int next = 1;
  const Freight freight = [&](std::span<std::uint8_t> array) {
    view_of(array).call<void>("set", parcel[next++]);
  };
  const Bytes bytes = vector_from_js<std::uint8_t>(parcel[0]);
  Wire wire(bytes, freight);
  read(wire);
}

template <class T>
emscripten::val to_parcel(T item) {
  return write_parcel([&](Wire& wire) { wire.pass(item); });
}

template <class T>
T from_parcel(const emscripten::val& parcel) {
  T item;
  read_parcel(parcel, [&](Wire& wire) { wire.pass(item); });
  return item;
}

}  // namespace cp
