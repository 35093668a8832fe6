#pragma once

#include <cstdint>
#include <vector>

#include "calls/portable_fit.hpp"

// Fitting the same algorithm to other rows, many times.
namespace cp::inline analysis {

/// Whether the fit was asked for a number of clusters. The other algorithms follow the density of
/// the rows, so their parameters mean something else for a sample.
bool asks_for_count(const Estimator& estimator, const Arguments& arguments);

/// A seed for each of `tasks`.
std::vector<std::uint32_t> draw_seeds(RandomState& random, int tasks);

/// The labels of a new fit to `X`, with `clusters` for its count unless that is 0.
Run refit(PortableFit& fit, Matrix X, int clusters, std::uint32_t seed, std::vector<int>& labels);

}  // namespace cp::inline analysis
