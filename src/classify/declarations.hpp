#pragma once

#include "declaration/declaration.hpp"

namespace cp::inline classify {

// What the classifier shares with NearestNeighbors.

struct NeighbourCount {
  int n_neighbors = 0;
};

/// With `n_neighbors` and the metric, `kneighbors`, and a size limit; without a `fit`.
Estimator neighbours_estimator(const char* name, Parameter own_parameter);
void remember_samples(const Arguments& arguments, Model& model);

}  // namespace cp::inline classify
