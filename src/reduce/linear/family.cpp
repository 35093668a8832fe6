#include "declaration/families.hpp"

namespace cp::inline reduce {

void declare_linear_family(Catalogue& catalogue) {
  CP_REGISTER(Estimator, declare_pca);
  CP_REGISTER(Estimator, declare_incremental_pca);
  CP_REGISTER(Estimator, declare_gaussian_projection);
  CP_REGISTER(Estimator, declare_sparse_projection);
  CP_REGISTER(Estimator, declare_lda);
  CP_REGISTER(Function, declare_johnson_lindenstrauss);
}

}  // namespace cp::inline reduce
