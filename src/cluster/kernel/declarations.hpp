#pragma once

#include "cluster/kernel/kernel.hpp"
#include "core/declaration.hpp"

namespace cp {

Estimator mean_shift_declaration();
Function estimate_bandwidth_declaration();
Estimator kernel_density_declaration();

/// The one that `kernel` names.
Kernel kernel_of(const Record& arguments);
/// The slider of `bandwidth`.
Control bandwidth_control();

}  // namespace cp
