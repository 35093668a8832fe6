#include "cluster/graph/affinity_propagation_declaration.hpp"
#include "cluster/graph/spectral_declaration.hpp"
#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_graph_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(declare_spectral());
  catalogue.estimators.push_back(affinity_propagation_declaration());
}

}  // namespace cp::inline cluster
