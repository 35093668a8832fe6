// The engine that a page loads first. The linker leaves out the families that are not named here.
#include "analysis/diagnostics.hpp"
#include "core/families.hpp"

namespace cp {

void declare_edition(Catalogue& catalogue) {
  declare_data_family(catalogue);
  declare_centroid_family(catalogue);
  declare_density_family(catalogue);
}

void declare_analyses(Analyses& analyses) {
  analyses.push_back(k_distance_analysis());
  analyses.push_back(elbow_analysis());
}

}  // namespace cp
