#include "cluster/graph/spectral_declaration.hpp"
#include "core/families.hpp"

namespace cp {

void declare_graph_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(declare_spectral());
}

}  // namespace cp
