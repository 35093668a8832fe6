#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_mixture_family(Catalogue& catalogue) {
  CP_REGISTER(Estimator, declare_gaussian_mixture);
  CP_REGISTER(Estimator, declare_bayesian_mixture);
}

}  // namespace cp::inline cluster
