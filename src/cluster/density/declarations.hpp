#pragma once

#include "declaration/declaration.hpp"

namespace cp::inline cluster {

Estimator dbscan_estimator();
Estimator hdbscan_estimator();
Estimator optics_estimator();
Function cluster_optics_dbscan_function();

}  // namespace cp::inline cluster
