#include "cluster/density/declarations.hpp"
#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_density_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(dbscan_estimator());
  catalogue.estimators.push_back(hdbscan_estimator());
  catalogue.estimators.push_back(optics_estimator());
  catalogue.functions.push_back(cluster_optics_dbscan_function());
}

}  // namespace cp::inline cluster
