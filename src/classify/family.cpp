#include "classify/declarations.hpp"
#include "declaration/families.hpp"

namespace cp::inline classify {

void declare_classify_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(nearest_neighbors_estimator());
  catalogue.estimators.push_back(k_neighbors_classifier_estimator());
  catalogue.estimators.push_back(logistic_regression_declaration());
  catalogue.functions.push_back(accuracy_score_declaration());
  catalogue.functions.push_back(train_test_split_declaration());
  catalogue.functions.push_back(class_targets_declaration());
  catalogue.functions.push_back(join_classes_declaration());
  catalogue.functions.push_back(fold_declaration());
  catalogue.functions.push_back(summarise_folds_declaration());
}

}  // namespace cp::inline classify
