#include "declaration/families.hpp"

namespace cp::inline reduce {

void declare_manifold_family(Catalogue& catalogue) {
  CP_REGISTER(Estimator, declare_isomap);
  CP_REGISTER(Estimator, declare_lle);
  CP_REGISTER(Estimator, declare_mds);
  CP_REGISTER(Estimator, declare_tsne);
  CP_REGISTER(Estimator, declare_umap);
  CP_REGISTER(Function, declare_trustworthiness);
}

}  // namespace cp::inline reduce
