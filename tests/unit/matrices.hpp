#pragma once

#include <utility>
#include <vector>

#include "core/matrix.hpp"
#include "core/random.hpp"

// Data that the unit tests share.
namespace cp {

inline Matrix column(std::vector<double> values) {
  const int rows = count(values);
  return {rows, 1, std::move(values)};
}

/// Standard normal entries.
inline Matrix normal_cloud(int rows, int columns, int seed) {
  RandomState random(seed);
  Matrix X(rows, columns);
  for (double& x : X.data) x = random.standard_normal();
  return X;
}

/// Whole numbers below `levels`, so that there are many duplicates and ties.
inline Matrix lattice(int rows, int columns, int levels, RandomState& random) {
  Matrix X(rows, columns);
  for (double& x : X.data) x = random.randint(levels);
  return X;
}

}  // namespace cp
