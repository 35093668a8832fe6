#pragma once

#include "core/parameter.hpp"

// scikit-learn's parameters that change no result. They are accepted wherever it has them, though
// nothing is printed and a fit has one thread.
namespace cp::inline declaration {

Parameter verbose_parameter(Value initial = 0);
Parameter jobs_parameter();
/// Appends both.
Parameters with_run_hints(Parameters parameters, Value verbose = 0);

}  // namespace cp::inline declaration
