#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_hierarchy_family(Catalogue& catalogue) {
  CP_REGISTER(Estimator, declare_agglomerative);
  CP_REGISTER(Estimator, declare_diana);
  CP_REGISTER(Estimator, declare_birch);
  CP_REGISTER(Function, declare_linkage);
}

}  // namespace cp::inline cluster
