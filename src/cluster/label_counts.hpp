#pragma once

#include <algorithm>
#include <vector>

#include "core/story.hpp"

namespace cp::inline cluster {

/// One more than the highest label, or 0 if no point is in a cluster.
inline int count_clusters(const std::vector<int>& labels) {
  int clusters = 0;
  for (const int label : labels) clusters = std::max(clusters, label + 1);
  return clusters;
}

inline int count_noise(const std::vector<int>& labels) {
  return static_cast<int>(std::ranges::count(labels, kNoise));
}

}  // namespace cp::inline cluster
