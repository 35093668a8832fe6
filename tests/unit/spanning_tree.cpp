#include "spatial/spanning/spanning_tree.hpp"

#include <doctest/doctest.h>

#include <numeric>

#include "core/random.hpp"
#include "matrices.hpp"
#include "spatial/search/neighbours.hpp"
#include "spatial/spanning/disjoint_sets.hpp"
#include "spatial/spanning/spanning_link.hpp"

using namespace cp;
using spanning::Link;

namespace {

// Whole numbers below `levels`, which tie often; or normal ones for 0 levels.
Matrix random_points(int rows, int columns, int levels) {
  if (levels == 0) return normal_cloud(rows, columns, rows + columns);
  RandomState random(rows + columns);
  return lattice(rows, columns, levels, random);
}

std::vector<Link> plain_tree(const Matrix& X, const Metric& metric,
                             const std::vector<double>& cores) {
  std::vector<Link> lightest(X.rows);
  std::vector<int> outside(X.rows);
  std::iota(outside.begin(), outside.end(), 0);
  std::vector<Link> links;
  for (int joined = 0; std::erase(outside, joined) > 0 && !outside.empty();) {
    int next = outside[0];
    for (const int i : outside) {
      const double length = metric.distance(X.row(joined), X.row(i), X.cols);
      const Link link(std::max({length, cores[joined], cores[i]}), length, joined, i);
      lightest[i] = std::min(lightest[i], link);
      if (lightest[i] < lightest[next]) next = i;
    }
    links.push_back(lightest[next]);
    joined = next;
  }
  std::sort(links.begin(), links.end());
  return links;
}

void check_tree(const Matrix& X, const Metric& metric, int min_samples) {
  std::vector<double> cores;
  const NeighbourIndex index(X, metric);
  index.kth_distances(min_samples, cores).finish();
  std::vector<Edge> edges;
  minimum_spanning_tree(index, cores, edges).finish();
  const std::vector<Link> expected = plain_tree(X, metric, cores);
  REQUIRE(edges.size() == expected.size());
  std::vector<int> arrivals(X.rows);
  int wrong = 0;
  for (int i = 0; i < count(edges); ++i) {
    const auto [from, to, weight] = edges[i];
    wrong +=
        std::min(from, to) != expected[i].low_row || std::max(from, to) != expected[i].high_row;
    wrong += std::abs(weight - expected[i].weight) > 1e-12;
    wrong += to == 0 || ++arrivals[to] > 1;
  }
  CHECK(wrong == 0);
}

}  // namespace

TEST_CASE("disjoint sets join and count") {
  DisjointSets sets(4);
  CHECK(sets.unite(0, 1));
  CHECK(sets.unite(3, 1));
  CHECK_FALSE(sets.unite(0, 3));
  CHECK(sets.size_of(3) == 3);
  CHECK(sets.find(2) == 2);
}

TEST_CASE("spanning tree: Prim's scan follows the definition for every metric") {
  using enum Metric::Kind;
  for (const Metric::Kind kind : {euclidean, manhattan, chebyshev, minkowski, cosine, haversine}) {
    check_tree(random_points(60, kind == haversine ? 2 : 9, 0), Metric(kind, 3), 4);
  }
  check_tree(random_points(1, 2, 0), Metric(), 1);
}

TEST_CASE("spanning tree: Borůvka follows the definition, with ties and piles") {
  for (const int levels : {0, 6, 40}) {
    const Matrix X = random_points(1200, 2, levels);
    std::vector<Link> links;
    spanning::boruvka(NeighbourIndex(X), std::vector<double>(X.rows), links).finish();
    CHECK(count(links) == X.rows - 1);
    check_tree(X, Metric(), 1);
    check_tree(X, Metric(levels == 40 ? Metric::Kind::manhattan : Metric::Kind::euclidean), 35);
  }
}

TEST_CASE("spanning tree: the sieve follows the definition, in groups and with ties") {
  for (const int levels : {0, 2}) {
    for (const int rows : {2, 9, 400}) {
      Matrix X = random_points(rows, 16, levels);
      for (int i = 0; i < rows; ++i) X(i, i * i % 7) += 20;
      for (const Metric::Kind kind : {Metric::Kind::euclidean, Metric::Kind::sqeuclidean}) {
        const NeighbourIndex index(X, Metric(kind));
        std::vector<double> cores;
        index.kth_distances(std::min(rows, 5), cores).finish();
        std::vector<double> tree_cores(rows);
        for (int i = 0; i < rows; ++i) tree_cores[i] = cores[index.tree().order()[i]];
        std::vector<Link> links;
        spanning::sieve(index, tree_cores, links).finish();
        const auto same = [](const Link& a, const Link& b) { return !(a < b) && !(b < a); };
        CHECK(std::ranges::equal(links, plain_tree(X, Metric(kind), cores), same));
      }
    }
  }
  check_tree(random_points(200, 12, 2), Metric(), 1);
}

TEST_CASE("spanning tree: edges become SciPy's merges") {
  const std::vector<Merge> merges = merges_of({{3, 2, 1}, {0, 1, 2}, {1, 3, 5}});
  CHECK((merges[0].left == 3 && merges[0].right == 2 && merges[0].size == 2));
  CHECK((merges[2].left == 5 && merges[2].right == 4 && merges[2].size == 4));
  CHECK(merges[2].height == 5);
}
