#include "declaration/families.hpp"
#include "reduce/linear/declarations.hpp"

namespace cp::inline reduce {

void declare_linear_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(pca_declaration());
  catalogue.estimators.push_back(incremental_pca_declaration());
  catalogue.estimators.push_back(gaussian_projection_declaration());
  catalogue.estimators.push_back(sparse_projection_declaration());
  catalogue.estimators.push_back(lda_declaration());
  catalogue.functions.push_back(johnson_lindenstrauss_declaration());
}

}  // namespace cp::inline reduce
