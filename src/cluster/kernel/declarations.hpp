#pragma once

#include "core/declaration.hpp"

namespace cp {

Estimator mean_shift_declaration();
Function estimate_bandwidth_declaration();
Estimator kernel_density_declaration();

/// The slider of `bandwidth`.
Control bandwidth_control();

}  // namespace cp
