#pragma once

#include <emscripten/val.h>

#include "core/value.hpp"

// Large arrays and texts that JavaScript handles where they lie, in ui.wasm's memory, a piece at a
// time (web/scene/loans.ts is the other half). That saves whole copies, and long tasks.
namespace cp {

inline namespace protocol {
struct Request;
}

/// Keeps a text or an array of reals until JavaScript deletes it. `from_js` gives the value back.
struct LentValue {
  Value value;
};

/// As `to_js` with `raw`, but what is large among the fields, at any depth, is a `LentValue`.
emscripten::val lend(const Value& value);
/// As `to_parcel`, but the arrays of a large table are lent.
emscripten::val lend_parcel(Request request);

}  // namespace cp
