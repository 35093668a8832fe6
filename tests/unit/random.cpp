#include "core/random.hpp"

#include <doctest/doctest.h>

using namespace cp;

TEST_CASE("RandomState draws what NumPy's RandomState(42) draws") {
  RandomState random(42);
  for (const double expected : {0.3745401188473625, 0.9507143064099162}) {
    CHECK(random.random_sample() == expected);
  }
  for (const double expected : {0.6476885381006925, 1.5230298564080254, -0.23415337472333597}) {
    CHECK(random.standard_normal() == doctest::Approx(expected).epsilon(1e-15));
  }
  for (const unsigned expected : {7, 4, 3, 7}) CHECK(random.randint(10) == expected);
  CHECK(random.permutation(6) == std::vector{0, 5, 3, 1, 4, 2});
  const std::vector p{0.1, 0.2, 0.3, 0.4};
  CHECK(random.choice(p, 5, true) == std::vector{0, 3, 3, 3, 0});
  CHECK(random.choice(p, 3, false) == std::vector{0, 2, 1});
}
