#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_density_family(Catalogue& catalogue) {
  CP_REGISTER(Estimator, declare_dbscan);
  CP_REGISTER(Estimator, declare_hdbscan);
  CP_REGISTER(Estimator, declare_optics);
  CP_REGISTER(Function, declare_cluster_optics_dbscan);
}

}  // namespace cp::inline cluster
