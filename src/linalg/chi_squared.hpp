#pragma once

// The chi-squared distribution.
namespace cp::inline linalg {

/// The share of a standard normal cloud that lies within a squared distance of its centre.
double chi2_cdf(double squared, int dimensions);
/// The reverse, for a share below 1 and up to 600 dimensions.
double chi2_quantile(double share, int dimensions);

}  // namespace cp::inline linalg
