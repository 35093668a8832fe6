#pragma once

#include "core/declaration.hpp"

namespace cp {

Estimator dbscan_estimator();
Estimator hdbscan_estimator();
Estimator optics_estimator();
Function cluster_optics_dbscan_function();

}  // namespace cp
