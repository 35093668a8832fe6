#pragma once

// The chi-squared distribution.
namespace cp {

/// The share of a standard normal cloud that lies within a squared distance of its centre.
double share_within(double squared, int dimensions);
/// The reverse, for a share below 1 and up to 600 dimensions.
double squared_radius_holding(double share, int dimensions);

}  // namespace cp
