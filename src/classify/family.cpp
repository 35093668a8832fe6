#include "declaration/families.hpp"
#include "spatial/neighbours_declaration.hpp"

namespace cp::inline classify {

void declare_classify_family(Catalogue& catalogue) {
  CP_REGISTER(Estimator, declare_nearest_neighbors);
  CP_REGISTER(Estimator, declare_k_neighbors_classifier);
  CP_REGISTER(Estimator, declare_logistic_regression);
  catalogue.add(declare_kneighbors_graph());
  catalogue.add(declare_radius_neighbors_graph());
  CP_REGISTER(Function, declare_accuracy_score);
  CP_REGISTER(Function, declare_train_test_split);
  // The arithmetic of the library's composite estimators, whose names users do not see.
  CP_REGISTER(Function, declare_class_targets);
  CP_REGISTER(Function, declare_join_classes);
  CP_REGISTER(Function, declare_fold);
  CP_REGISTER(Function, declare_summarise_folds);
}

}  // namespace cp::inline classify
