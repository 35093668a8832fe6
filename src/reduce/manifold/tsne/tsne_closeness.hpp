#pragma once

#include <cmath>

#include "linalg/simd.hpp"
#include "reduce/manifold/tsne/tsne_forces.hpp"

// The closeness and the weight of a pair, as tsne_forces.hpp defines them.
namespace cp::inline reduce::student {

template <class Number>
Number closeness(Number squared, int axes) {
  const double freedom = degrees_of_freedom(axes);
  return freedom / (freedom + squared);
}

inline simd::Pair weight_of(simd::Pair closeness, int axes) {
  return degrees_of_freedom(axes) == 1 ? closeness : closeness * simd::sqrt(closeness);
}

inline double weight_of(double closeness, int axes) {
  return degrees_of_freedom(axes) == 1 ? closeness : closeness * std::sqrt(closeness);
}

}  // namespace cp::inline reduce::student
