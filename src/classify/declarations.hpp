#pragma once

#include "declaration/declaration.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline classify {

// What the classifier shares with NearestNeighbors.

/// With `n_neighbors` and the metric, `kneighbors`, and a size limit; without a `fit`.
Estimator neighbours_estimator(const char* name, Parameter own_parameter);
void remember_samples(const Arguments& arguments, Model& model);
/// `X`, or none for the fitted rows, each without itself.
Parameter queries_input();
NeighbourTable find_neighbours(const Arguments& arguments, Model& model);
/// Refuses an answer with more entries than memory allows.
void require_answer_fits(double entries);

}  // namespace cp::inline classify
