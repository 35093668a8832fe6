#include "cluster/mixture/mixture_declaration.hpp"
#include "core/families.hpp"

namespace cp {

void declare_mixture_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(declare_gaussian_mixture());
  catalogue.estimators.push_back(declare_bayesian_mixture());
}

}  // namespace cp
