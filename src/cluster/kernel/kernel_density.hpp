#pragma once

#include <memory>
#include <vector>

#include "cluster/kernel/kernel_sums.hpp"
#include "core/random.hpp"

// Kernel density estimation (Rosenblatt, 1956; Parzen, 1962).
//
// Cost: see `KernelSums`. A point exactly one bandwidth away is outside a compact kernel.
// The cosine kernel integrates to 1 in any dimension; scikit-learn's does only in odd ones.
namespace cp::inline cluster {

struct KernelDensityOptions {
  Kernel kernel = Kernel::gaussian;
  double bandwidth = 1;
  /// Densities are normalised as if it were Euclidean, as in scikit-learn.
  Metric metric;
};

class KernelDensity {
 public:
  /// `weights` is empty, or has no negative entry and a positive one.
  Run build(const Matrix& X, std::vector<double> weights, KernelDensityOptions options);

  /// The logarithm of the density at each row; minus infinity where no kernel reaches.
  std::vector<double> log_densities(const Matrix& places);

 private:
  Metric metric_;
  std::unique_ptr<KernelSums> sums_;
  double log_total_ = 0;
};

/// Draws from the density of the Gaussian or tophat kernel, as scikit-learn does.
Matrix sample_density(const Matrix& X, const std::vector<double>& weights,
                      const KernelDensityOptions& options, int size, RandomState& random);

}  // namespace cp::inline cluster
