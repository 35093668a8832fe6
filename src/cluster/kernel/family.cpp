#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_kernel_family(Catalogue& catalogue) {
  CP_REGISTER(Estimator, declare_mean_shift);
  CP_REGISTER(Function, declare_estimate_bandwidth);
  CP_REGISTER(Estimator, declare_kernel_density);
}

}  // namespace cp::inline cluster
