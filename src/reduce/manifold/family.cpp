#include "declaration/families.hpp"
#include "reduce/manifold/declarations.hpp"

namespace cp::inline reduce {

void declare_manifold_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(isomap_estimator());
  catalogue.estimators.push_back(lle_estimator());
  catalogue.estimators.push_back(mds_estimator());
  catalogue.estimators.push_back(tsne_estimator());
  catalogue.functions.push_back(trustworthiness_function());
}

}  // namespace cp::inline reduce
