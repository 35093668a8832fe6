// The engine that a page loads first. The linker leaves out whatever is not named here.
#include "analysis/diagnostics.hpp"
#include "cluster/density/dbscan/dbscan_pairs.hpp"
#include "declaration/families.hpp"
#include "spatial/pairs/screened_nearest.hpp"

namespace cp {

inline namespace cluster {
Estimator declare_kmeans();
Estimator declare_dbscan();
}  // namespace cluster

// Passes over all pairs only save time, and a page with many columns asks for the full engine.
decltype(&screened_nearest) const spatial::kScreenedNearest = nullptr;
decltype(&dbscan_by_pairs) const cluster::kDbscanByPairs = nullptr;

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
