#include <doctest/doctest.h>

#include "cluster/centroid/bisecting.hpp"
#include "cluster/centroid/fuzzy.hpp"
#include "cluster/centroid/kmeans/assigner.hpp"
#include "cluster/centroid/kmedoids.hpp"
#include "cluster/centroid/mini_batch.hpp"
#include "core/story.hpp"
#include "matrices.hpp"
#include "spatial/distance.hpp"

namespace cp {
namespace {

std::vector<int> first_nearest(const Matrix& X, const Matrix& centres) {
  std::vector<int> labels(X.rows);
  for (int i = 0; i < X.rows; ++i) {
    const auto distance = [&](int c) { return squared_distance(X.row(i), centres.row(c), X.cols); };
    for (int c = 1; c < centres.rows; ++c) {
      if (distance(c) < distance(labels[i])) labels[i] = c;
    }
  }
  return labels;
}

void check_assigner(Assigner& assigner, const Matrix& X, RandomState& random) {
  Matrix centres = lattice(7, X.cols, 12, random);
  centres(6, 0) = 1e40;
  assigner.restart(centres.rows);
  std::vector<int> before;
  for (int round = 0; round < 8; ++round) {
    assigner.assign(centres).finish();
    const std::vector<int> expected = first_nearest(X, centres);
    CHECK((assigner.row_labels() == expected));
    CHECK(assigner.changed() == (expected != before));
    const ClusterSums sums(X, {}, expected, centres.rows);
    CHECK(squared_shift(assigner.sums().means(), sums.means()) < 1e-20);
    before = expected;
    if (round == 2) centres.set_row(6, centres.row(1));
    if (round != 4) centres.data[random.randint(centres.data.size())] += 1.5;
  }
}

void check_story(Story& story, const std::vector<int>& labels) {
  CHECK((story.frame(story.steps()).labels == labels));
  story.prepare().finish();
  for (int step = 1; step <= story.steps(); ++step) {
    CHECK(story.caption(step).line > 0);
    CHECK(!story.frame(step).marks.centres.empty());
  }
  if (const auto insight = story.inspect(0)) CHECK(!insight->message.empty());
}

TEST_CASE("every assigner gives each point the first of its nearest centres") {
  RandomState random(0);
  for (const int columns : {1, 2, 3, 4, 9}) {
    const Matrix X = lattice(1003, columns, 12, random);
    check_assigner(*plain_assigner(X, {}), X, random);
    check_assigner(*filtering_assigner(X, {}), X, random);
    check_assigner(*hamerly_assigner(X, {}), X, random);
    check_assigner(*elkan_assigner(X, {}), X, random);
  }
  const Matrix repeating = lattice(17000, 2, 12, random);
  check_assigner(*filtering_assigner(repeating, {}), repeating, random);
}

TEST_CASE("k-means shows its start as handles, and its path as trails") {
  const auto X = std::make_shared<const Matrix>(6, 1, Point{100, 101, 103, 110, 111, 117});
  const KMeansOptions options{.n_clusters = 3,
                              .seeding = Seeding::given,
                              .start = Matrix(3, 1, {101, 111, 900}),
                              .watched = true};
  RandomState random(0);
  KMeansResult result;
  kmeans(*X, options, random, result).finish();
  const auto story = kmeans_story(X, options, result);
  check_story(*story, {0, 0, 0, 1, 1, 2});
  CHECK(story->caption(3).message.key == "kmeans.step.relocate");
  for (int step = 1; step <= story->steps(); ++step) {
    CHECK((story->frame(step).marks.handles == options.start));
  }
  CHECK((story->frame(3).marks.trails[2].places.data == Point{900, 117}));
}

TEST_CASE("bisecting k-means lists its splits as merges, children first") {
  const Matrix X(6, 1, {0, 1, 10, 11, 100, 101});
  RandomState random(0);
  BisectingResult result;
  bisecting_kmeans(X, {.kmeans = {.n_clusters = 3, .n_init = 3}}, random, result).finish();
  const auto story = bisecting_story(result, false);
  check_story(*story, result.labels);
  const Tree tree = story->frame(3).charts[0].tree;
  REQUIRE(count(tree.merges) == 2);
  CHECK(tree.merges[0].height == 101);
  CHECK(tree.merges[0].left + tree.merges[0].right == result.labels[0] + result.labels[2]);
  CHECK(tree.merges[1].left + tree.merges[1].right == 3 + result.labels[4]);
  CHECK(!tree.merges[0].shown);
  CHECK(tree.merges[1].shown);
  CHECK(tree.current == 1);
}

TEST_CASE("mini-batch k-means, k-medoids and fuzzy c-means tell every step") {
  RandomState random(1);
  const auto X = std::make_shared<const Matrix>(lattice(51, 2, 12, random));
  const KMeansOptions watched{.n_clusters = 4, .watched = true};

  MiniBatchResult batches;
  mini_batch_kmeans(*X, {.kmeans = watched, .batch_size = 5}, random, batches).finish();
  check_story(*mini_batch_story(X, batches), batches.labels);

  KMedoidsResult medoids;
  kmedoids(*X, {.n_clusters = 4}, random, medoids).finish();
  check_story(*kmedoids_story(X, {.n_clusters = 4}, medoids), medoids.labels);

  FuzzyResult fuzzy;
  fuzzy_cmeans(*X, {.kmeans = watched}, random, fuzzy).finish();
  check_story(*fuzzy_story(X, 2, fuzzy), fuzzy.labels);
}

}  // namespace
}  // namespace cp
