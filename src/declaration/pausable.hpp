#pragma once

#include "declaration/declaration.hpp"

// A function that may take long is written as a `Run`. The library then offers it as `<name>_async`
// too, which reports progress, can be cancelled and uses every core.
namespace cp::inline declaration {

using FunctionCall = Value (*)(const Arguments& arguments);
using FunctionRun = Run (*)(const Arguments& arguments, Value& result);

/// Notes that `call` does no more than finish `run`, and returns it.
FunctionCall pair_with_run(FunctionCall call, FunctionRun run);

/// The `Function::call` of such a function.
template <FunctionRun run>
FunctionCall pausable() {
  const auto call = [](const Arguments& arguments) {
    Value result;
    run(arguments, result).finish();
    return result;
  };
  return pair_with_run(call, run);
}

/// Null unless it is pausable.
FunctionRun run_of(const Function& function);

}  // namespace cp::inline declaration
