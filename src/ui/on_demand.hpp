#pragma once

// A first load has only part of the page's code. The build moves to a second file, ui-rest.wasm,
// every function that is reached only through `on_demand` (tools/split.mjs).
namespace cp::inline ui {

/// The second file belongs to the module, and so to all of a page's elements.
struct Rest {
  bool loaded = false;
  /// Whether something has been left undone for want of it.
  bool missed = false;

  bool demand() {
    missed = missed || !loaded;
    return loaded;
  }
};
inline Rest rest;

template <auto function>
struct Gate;

template <class Result, class... Arguments, Result (*function)(Arguments...)>
struct Gate<function> {
  /// The build knows it by its name.
  static Result behind_gate(Arguments... arguments) { return function(arguments...); }

  static Result call(Arguments... arguments) {
    if (!rest.demand()) return Result();
    // Through a volatile pointer, no optimiser can bring it to this side.
    Result (*volatile far)(Arguments...) = behind_gate;
    return far(arguments...);
  }
};

/// Stands for `function`, in a frame. Until the second file is there it does nothing but ask for
/// it, and the frame is drawn again when it has come.
template <auto function>
constexpr auto on_demand = &Gate<function>::call;

}  // namespace cp::inline ui
