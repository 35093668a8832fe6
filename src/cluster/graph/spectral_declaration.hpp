#pragma once

#include "declaration/declaration.hpp"

namespace cp::inline cluster {

Estimator declare_spectral();

}  // namespace cp::inline cluster
