#pragma once

#include <vector>

#include "cluster/mixture/mixture.hpp"
#include "core/random.hpp"

namespace cp::inline cluster {

struct MixtureSample {
  Matrix X;
  std::vector<int> components;
};

/// Draws rows, grouped by component, from NumPy's stream. Reads only weights, means and
/// covariances. A principal axis may point the opposite way to LAPACK's.
MixtureSample sample_mixture(const Mixture& mixture, int rows, RandomState& random);

}  // namespace cp::inline cluster
