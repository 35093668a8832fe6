#pragma once

#include "declaration/declaration.hpp"

namespace cp::inline cluster {

/// The bandwidth that was used.
inline constexpr Attribute<double> kBandwidth{"bandwidth_"};

/// The slider of `bandwidth`.
Control bandwidth_control();

}  // namespace cp::inline cluster
