#pragma once

#include "cluster/kernel/kernel.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline cluster {

Estimator mean_shift_declaration();
Function estimate_bandwidth_declaration();
Estimator kernel_density_declaration();

/// The one that `kernel` names.
Kernel kernel_of(const Record& arguments);
/// The slider of `bandwidth`.
Control bandwidth_control();

}  // namespace cp::inline cluster
