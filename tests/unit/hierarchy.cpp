#include <doctest/doctest.h>

#include "cluster/hierarchy/dendrogram.hpp"
#include "cluster/hierarchy/exact_origin.hpp"
#include "cluster/hierarchy/stories.hpp"
#include "matrices.hpp"

using namespace cp;

namespace {

std::shared_ptr<const Matrix> lattice_points(int rows) {
  RandomState random(1);
  return std::make_shared<Matrix>(lattice(rows, 2, 9, random));
}

std::vector<Edge> edges_of(const Matrix& X, Linkage linkage) {
  std::vector<Edge> edges;
  link_clusters(X, linkage, {}, edges).finish();
  return edges;
}

std::unique_ptr<Story> story_of(const std::shared_ptr<const Matrix>& X, Linkage linkage, int k) {
  const std::vector<Edge> edges = edges_of(*X, linkage);
  return agglomerative_story(X, linkage, {}, edges, {merges_of(edges), k});
}

void tell(Story& story, int rows) {
  story.prepare().finish();
  for (int step = 1; step <= story.steps(); ++step) {
    CHECK_FALSE(story.caption(step).message.empty());
    CHECK(count(story.frame(step).labels) == rows);
  }
}

}  // namespace

TEST_CASE("hierarchy: each linkage by hand") {
  const auto top = [](Linkage linkage) { return edges_of(column({0, 2, 7}), linkage)[1].weight; };
  CHECK(top(Linkage::single) == 5);
  CHECK(top(Linkage::complete) == 7);
  CHECK(top(Linkage::average) == 6);
  CHECK(top(Linkage::centroid) == 6);
  CHECK(top(Linkage::ward) == doctest::Approx(std::sqrt(48.0)));
}

TEST_CASE("hierarchy: a merge step draws the distance that was measured") {
  const auto X = lattice_points(70);
  for (const Linkage linkage : {Linkage::single, Linkage::complete, Linkage::centroid}) {
    const std::vector<Edge> edges = edges_of(*X, linkage);
    const auto story = story_of(X, linkage, 3);
    story->prepare().finish();
    for (int i = 0; i < count(edges); ++i) {
      const Matrix ends = story->frame(i + 2).marks.segments.back().ends;
      CHECK(Metric().distance(ends.row(0), ends.row(1), 2) == doctest::Approx(edges[i].weight));
    }
  }
}

TEST_CASE("hierarchy: the dendrogram grows, and its guide lies at the cut") {
  const auto story = story_of(std::make_shared<Matrix>(column({0, 1, 4, 10})), Linkage::single, 2);
  const Chart early = story->frame(3).charts[0];
  CHECK((early.tree.merges[1].shown && !early.tree.merges[2].shown && early.tree.current == 1));
  const Frame last = story->frame(story->steps());
  CHECK(last.charts[0].guides[0].at == 4.5);
  CHECK(last.charts[0].guides[0].parameter == "distance_threshold");
  CHECK(last.labels == std::vector{0, 0, 0, 1});
}

TEST_CASE("hierarchy: a large dendrogram shows its top, with clusters as leaves") {
  const auto X = lattice_points(2500);
  const auto story = story_of(X, Linkage::ward, 4);
  const Tree tree = story->frame(story->steps()).charts[0].tree;
  CHECK(count(tree.merges) == 1999);
  CHECK(count(tree.leaf_of_row) == 2500);
  std::vector<int> parents(2 * tree.merges.size());
  for (const Tree::Merge& merge : tree.merges) {
    ++parents.at(merge.left);
    ++parents.at(merge.right);
  }
  CHECK(parents == std::vector(parents.size(), 1));
}

TEST_CASE("hierarchy: every story can be told, with ties and duplicates") {
  for (const int rows : {1, 2, 60}) {
    const auto X = lattice_points(rows);
    for (const int clusters : {1, (rows + 1) / 2}) {
      tell(*story_of(X, Linkage::ward, clusters), rows);
      tell(*story_of(X, Linkage::average, clusters), rows);
      std::vector<DianaSplit> splits;
      diana(*X, {}, true, splits).finish();
      tell(*diana_story(X, splits, {merges_of(splits), clusters}), rows);
    }
  }
}

TEST_CASE("hierarchy: a feature tree absorbs, starts, splits and can be saved") {
  const FeatureTree::Options options{.threshold = 0.5, .branching_factor = 2};
  FeatureTree tree(options, {0});
  std::vector<Insertion> trace;
  tree.insert_rows(column({0, 1, 10, 4}), &trace).finish();
  CHECK((trace[1].subcluster == 0 && trace[1].radius == 0.5));
  CHECK((trace[2].subcluster == 1 && !trace[2].split && trace[3].split));
  FeatureTree resumed(options, tree.saved());
  resumed.insert_rows(column({10.5}), nullptr).finish();
  CHECK(resumed.subclusters().centres.data == std::vector{0.5, 4.0, 10.25});
}

TEST_CASE("hierarchy: the origin only takes out what it can subtract exactly") {
  CHECK(exact_origin(Matrix(2, 3, {100, -7, 1, 150, -9, 3})) == Point{100, -7, 0});
}
