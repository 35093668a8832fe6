#pragma once

#include "spatial/metric.hpp"

namespace cp::inline cluster {

struct DensityGuess {
  double eps = 0.5;
  int min_samples = 5;
};

/// Values that give DBSCAN a good first picture. On a sample, it raises eps through the spanning
/// tree, and takes the middle of the longest stretch over which most points lie in the same two or
/// more sizeable clusters. If there is none, eps makes nine points in ten core.
DensityGuess guess_density(const Matrix& X, const Metric& metric);

}  // namespace cp::inline cluster
