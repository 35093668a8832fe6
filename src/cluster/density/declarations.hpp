#pragma once

#include "core/declaration.hpp"

namespace cp {

Estimator dbscan_estimator();

}  // namespace cp
