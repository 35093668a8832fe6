#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/matrix.hpp"

namespace cp {

/// The index of the place that is nearest to the medians of `x` and `y`, which are not empty. It is
/// where a cluster's name stands: unlike the mean, it lies on a ring or a crescent.
inline int middle_point(const std::vector<double>& x, const std::vector<double>& y) {
  const auto median = [](std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
  };
  const double middle_x = median(x);
  const double middle_y = median(y);
  const auto away = [&](int i) { return std::abs(x[i] - middle_x) + std::abs(y[i] - middle_y); };
  int nearest = 0;
  for (int i = 1; i < count(x); ++i) nearest = away(i) < away(nearest) ? i : nearest;
  return nearest;
}

}  // namespace cp
