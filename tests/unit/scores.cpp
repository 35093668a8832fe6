#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "metrics/dispersion.hpp"
#include "metrics/information.hpp"
#include "metrics/silhouette.hpp"

using namespace cp;
using doctest::Approx;

TEST_CASE("the silhouette by hand, with a label that no point has") {
  for (const Matrix& X : {Matrix(4, 1, {0, 10, 2, 5}), Matrix(4, 2, {0, 1, 10, 1, 2, 1, 5, 1})}) {
    Silhouette result;
    silhouette(X, {3, 0, 3, 2}, 4, Metric(), result).finish();
    CHECK(result.a == std::vector<double>{2, 0, 2, 0});
    CHECK(result.b == std::vector<double>{5, 5, 3, 4});
    CHECK(result.values == std::vector<double>{3. / 5, 0, 1. / 3, 0});
  }
}

TEST_CASE("the scores of dispersion by hand") {
  const Matrix X(4, 1, {0, 2, 9, 13});
  CHECK(davies_bouldin(X, {0, 0, 1, 1}, 2) == Approx((1 + 2) / 10.));
  CHECK(calinski_harabasz(X, {0, 0, 1, 1}, 2) == Approx(100 / (10. / 2)));
}

TEST_CASE("pairs by hand") {
  const Contingency table({0, 0, 1, 1}, {0, 0, 1, 2});
  const PairCounts pairs = count_pairs(table);
  CHECK(pairs.both == 2);
  CHECK(pairs.only_classes == 2);
  CHECK(pairs.only_clusters == 0);
  CHECK(rand_index(table) == Approx(5. / 6));
  CHECK(adjusted_rand_index(table) == Approx(4. / 7));
  CHECK(mutual_information(table) == Approx(std::log(2)));
}

TEST_CASE("adjusted scores average 0 over every shuffle of the labels") {
  const std::vector classes{0, 0, 0, 0, 0, 1, 2};
  std::vector clusters{0, 0, 0, 0, 1, 1, 2};
  double information = 0;
  double rand = 0;
  do {
    const Contingency table(classes, clusters);
    information += adjusted_mutual_information(table);
    rand += adjusted_rand_index(table);
  } while (std::next_permutation(clusters.begin(), clusters.end()));
  CHECK(std::abs(information) < 1e-12);
  CHECK(std::abs(rand) < 1e-12);
}
