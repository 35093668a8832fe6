#pragma once

#include <memory>

#include "cluster/density/hdbscan/hdbscan.hpp"
#include "core/story.hpp"

namespace cp::inline cluster {

/// Core distances, a step for each edge of the spanning tree, a step for each cluster of the
/// hierarchy from the leaves up, and then the result.
std::unique_ptr<Story> hdbscan_story(std::shared_ptr<const Matrix> X, const HdbscanOptions& options,
                                     HdbscanResult result);

}  // namespace cp::inline cluster
