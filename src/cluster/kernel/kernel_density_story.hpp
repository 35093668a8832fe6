#pragma once

#include <memory>

#include "cluster/kernel/kernel_density.hpp"
#include "core/story.hpp"

namespace cp::inline cluster {

/// Adds up the kernels of the points: the first few one by one, then in growing batches.
std::unique_ptr<Story> tell_kernel_density(std::shared_ptr<const Matrix> X,
                                           std::vector<double> weights,
                                           KernelDensityOptions options,
                                           std::shared_ptr<KernelDensity> density);

}  // namespace cp::inline cluster
