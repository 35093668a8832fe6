#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/random.hpp"

namespace cp {

/// At most `most` of the numbers below `rows`, ascending, by Knuth's selection sampling.
inline std::vector<int> sample_rows(int rows, int most, RandomState random) {
  std::vector<int> taken;
  for (int row = 0; row < rows; ++row) {
    if (most >= rows || random.random_sample() * (rows - row) < most - count(taken))
      taken.push_back(row);
  }
  return taken;
}

}  // namespace cp
