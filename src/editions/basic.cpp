// The engine that a page loads first. The linker leaves out whatever is not named here.
#include "analysis/diagnostics.hpp"
#include "declaration/families.hpp"

namespace cp {

inline namespace cluster {
Estimator declare_kmeans();
Estimator declare_dbscan();
}  // namespace cluster

void declare_edition(Catalogue& catalogue) {
  declare_data_family(catalogue);
  catalogue.add(declare_kmeans());
  catalogue.add(declare_dbscan());
}

void analysis::declare_analyses(Analyses& analyses) {
  analyses.push_back(k_distance_analysis());
  analyses.push_back(elbow_analysis());
}

}  // namespace cp
