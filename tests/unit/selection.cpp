#include "linalg/selection.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>

#include "core/random.hpp"

using namespace cp;

TEST_CASE("select_rank parts the values as sorting would") {
  RandomState random(0);
  const std::function<double(int)> kinds[] = {
      [&](int) { return random.standard_normal(); }, [&](int) { return random.randint(3); },
      [](int) { return 7; }, [](int i) { return i; }, [](int i) { return std::abs(i - 100); }};
  int wrong = 0;
  for (const auto& value : kinds) {
    for (const int size : {1, 2, 4, 5, 33, 201}) {
      std::vector<double> given(size);
      for (int i = 0; i < size; ++i) given[i] = value(i);
      std::vector<double> sorted = given;
      std::ranges::sort(sorted);
      for (int rank = 0; rank < size; ++rank) {
        std::vector<double> values = given;
        wrong += select_rank(values, rank) != sorted[rank];
        std::sort(values.begin(), values.begin() + rank);
        std::sort(values.begin() + rank + 1, values.end());
        wrong += values != sorted;
      }
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("quantiles lie between ranks") {
  CHECK(quantile({4, 1, 3, 2}, 0.5) == 2.5);
  CHECK(quantile({7}, 0.1) == 7);
}
