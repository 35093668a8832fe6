#include "cluster/density/declarations.hpp"
#include "core/families.hpp"

namespace cp {

void declare_density_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(dbscan_estimator());
}

}  // namespace cp
