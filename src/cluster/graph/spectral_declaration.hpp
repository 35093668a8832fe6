#pragma once

#include "core/declaration.hpp"

namespace cp {

Estimator declare_spectral();

}  // namespace cp
