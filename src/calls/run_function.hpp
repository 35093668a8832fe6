#pragma once

#include "calls/calls.hpp"

namespace cp::inline calls {

/// `call_function`, for one that is pausable (declaration/pausable.hpp).
Run run_function(const Function& function, Given given, Value& result);

}  // namespace cp::inline calls
