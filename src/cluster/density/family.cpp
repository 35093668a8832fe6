#include "cluster/density/declarations.hpp"
#include "core/families.hpp"

namespace cp {

void declare_density_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(dbscan_estimator());
  catalogue.estimators.push_back(hdbscan_estimator());
  catalogue.estimators.push_back(optics_estimator());
  catalogue.functions.push_back(cluster_optics_dbscan_function());
}

}  // namespace cp
