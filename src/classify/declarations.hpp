#pragma once

#include "declaration/declaration.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline classify {

Estimator nearest_neighbors_estimator();
Estimator k_neighbors_classifier_estimator();
Estimator logistic_regression_declaration();
Function accuracy_score_declaration();
Function train_test_split_declaration();

// The arithmetic of the library's composite estimators. Their names start with an underscore, and
// users do not see them.

Function class_targets_declaration();
Function join_classes_declaration();
Function fold_declaration();
Function summarise_folds_declaration();

// What the classifier shares with NearestNeighbors.

/// With `n_neighbors` and the metric, `kneighbors`, and a size limit; without a `fit`.
Estimator neighbours_estimator(const char* name, Parameter own_parameter);
void remember_samples(const Record& arguments, Model& model);
/// `X`, or none for the fitted rows, each without itself.
Parameter queries_input();
NeighbourTable find_neighbours(const Record& arguments, Model& model);
/// Refuses an answer with more entries than memory allows.
void require_answer_fits(double entries);

}  // namespace cp::inline classify
