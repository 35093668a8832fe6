#include "cluster/kernel/declarations.hpp"
#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_kernel_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(mean_shift_declaration());
  catalogue.functions.push_back(estimate_bandwidth_declaration());
  catalogue.estimators.push_back(kernel_density_declaration());
}

}  // namespace cp::inline cluster
