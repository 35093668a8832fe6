#include "cluster/graph/affinity_propagation.hpp"

#include <doctest/doctest.h>

#include "matrices.hpp"

using namespace cp;

TEST_CASE("affinity propagation finds the middle of each group") {
  Matrix similarities;
  euclidean_similarities(column({0, 1, 2, 20, 21, 22, 21.5}), similarities).finish();
  RandomState random(0);
  AffinityResult result;
  affinity_propagation(similarities, {.preferences = {-30}, .traced = true}, random, result)
      .finish();
  CHECK(result.exemplars == std::vector{1, 4});
  CHECK(result.labels == std::vector{0, 0, 0, 1, 1, 1, 1});
  CHECK(count(result.trace) == result.rounds - 1);
}
