#pragma once

#include "core/random.hpp"

namespace cp::inline reduce {

/// What NumPy's `binomial(trials, chance)` draws from the same stream.
int binomial(RandomState& random, int trials, double chance);

}  // namespace cp::inline reduce
