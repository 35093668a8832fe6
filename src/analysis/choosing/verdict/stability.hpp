#pragma once

#include <vector>

#include "calls/portable_fit.hpp"

// Hennig's cluster-wise stability (2007). The algorithm is fitted to bootstrap samples, in which a
// row that is drawn twice counts once. A cluster scores the Jaccard index of its drawn rows with
// the new cluster that is most like them. Noise is no cluster. Cost: a fit for each resample.
namespace cp::inline analysis {

/// A cluster with at least this mean is stable, and one with at most the other has dissolved.
inline constexpr double kStable = 0.75;
inline constexpr double kDissolved = 0.5;
inline constexpr int kResamples = 20;

/// Fills `means` with the mean score of each label from 0 to the highest of `labels`, which has one
/// for each row of the fit. It is NaN for a label that was never drawn.
Run cluster_stability(PortableFit fit, std::vector<int> labels, int resamples, RandomState& random,
                      std::vector<double>& means);

}  // namespace cp::inline analysis
