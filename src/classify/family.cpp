#include "classify/declarations.hpp"
#include "core/families.hpp"

namespace cp {

void declare_classify_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(nearest_neighbors_estimator());
  catalogue.estimators.push_back(k_neighbors_classifier_estimator());
}

}  // namespace cp
