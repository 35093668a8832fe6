#include "cluster/mixture/mixture_declaration.hpp"
#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_mixture_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(declare_gaussian_mixture());
  catalogue.estimators.push_back(declare_bayesian_mixture());
}

}  // namespace cp::inline cluster
