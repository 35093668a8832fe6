#pragma once

#include <cstdint>

namespace cp::inline cluster {

/// The shape of the bump that each point adds to a density.
enum class Kernel : std::uint8_t { gaussian, tophat, epanechnikov, exponential, linear, cosine };

/// Whether it is 0 from one bandwidth on.
constexpr bool is_compact(Kernel kernel) {
  return kernel != Kernel::gaussian && kernel != Kernel::exponential;
}

/// Its height at a distance of `u` bandwidths; 1 at the centre.
double kernel_height(Kernel kernel, double u);
/// The logarithm of its integral over a space with that many dimensions.
double log_kernel_volume(Kernel kernel, double bandwidth, int dimensions);

}  // namespace cp::inline cluster
