// The engine that a page loads first. The linker leaves out whatever is not named here.
#include "analysis/diagnostics.hpp"
#include "cluster/centroid/declarations.hpp"
#include "cluster/density/declarations.hpp"
#include "declaration/families.hpp"

namespace cp {

void declare_edition(Catalogue& catalogue) {
  declare_data_family(catalogue);
  catalogue.estimators.push_back(declare_kmeans());
  catalogue.estimators.push_back(dbscan_estimator());
}

void analysis::declare_analyses(Analyses& analyses) {
  analyses.push_back(k_distance_analysis());
  analyses.push_back(elbow_analysis());
}

}  // namespace cp
