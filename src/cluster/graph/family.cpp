#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_graph_family(Catalogue& catalogue) {
  CP_REGISTER(Estimator, declare_spectral);
  CP_REGISTER(Estimator, declare_affinity_propagation);
}

}  // namespace cp::inline cluster
