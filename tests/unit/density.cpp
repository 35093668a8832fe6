#include <doctest/doctest.h>

#include <algorithm>

#include "calls/catalogue.hpp"
#include "cluster/density/dbscan/dbscan_grid.hpp"
#include "cluster/density/dbscan/dbscan_story.hpp"
#include "cluster/density/dbscan/dbscan_tree.hpp"
#include "cluster/density/eps_guess.hpp"
#include "cluster/density/hdbscan/hdbscan.hpp"
#include "cluster/density/optics/optics.hpp"
#include "core/parameter.hpp"
#include "data/generators.hpp"
#include "matrices.hpp"
#include "spatial/metric_declaration.hpp"

using namespace cp;
using enum Metric::Kind;

namespace {

// Whole numbers from 1 to `levels`, which tie and pile up; or normal ones for 0 levels.
Matrix scatter(int rows, int columns, int levels) {
  if (levels == 0) return normal_cloud(rows, columns, rows + columns);
  RandomState random(rows + columns + levels);
  return shifted(lattice(rows, columns, levels, random), Point(columns, -1));
}

std::vector<Neighbour> everyone_by_distance(const Matrix& X, const Metric& metric, int row) {
  std::vector<Neighbour> all(X.rows);
  for (int i = 0; i < X.rows; ++i) all[i] = {metric.distance(X.row(row), X.row(i), X.cols), i};
  std::sort(all.begin(), all.end());
  return all;
}

DbscanResult run_dbscan(const Matrix& X, const DbscanOptions& options) {
  DbscanResult result;
  dbscan(X, options, result).finish();
  return result;
}

}  // namespace

TEST_CASE("density: metrics by hand") {
  const double a[] = {1, 0};
  const double b[] = {4, 4};
  CHECK(Metric().distance(a, b, 2) == 5);
  CHECK(Metric(manhattan).distance(a, b, 2) == 7);
  CHECK(Metric(minkowski, kInfinity).distance(a, b, 2) == 4);
  CHECK(Metric(minkowski, 3).distance(a, b, 2) == doctest::Approx(std::cbrt(91)));
  CHECK(Metric(minkowski, 5000).distance(a, b, 2) == doctest::Approx(4));
  CHECK(Metric(cosine).distance(a, b, 2) == doctest::Approx(1 - std::sqrt(0.5)));
}

TEST_CASE("density: the outline of a ball lies at its radius") {
  const Point at{0.9, 0.4};
  for (const auto kind : {manhattan, chebyshev, minkowski, haversine}) {
    const Metric metric(kind, 3);
    const Matrix outline = metric_ball(metric, at, 0.3).outline;
    REQUIRE(!outline.empty());
    for (int i = 0; i < outline.rows; ++i) {
      CHECK(metric.distance(at.data(), outline.row(i), 2) == doctest::Approx(0.3));
    }
  }
  const Matrix wedge = metric_ball(Metric(cosine), at, 0.3).outline;
  CHECK(Metric(cosine).distance(at.data(), wedge.row(1), 2) == doctest::Approx(0.3));
}

TEST_CASE("density: the nearest rows are the first of all rows, sorted") {
  for (const auto kind : {euclidean, manhattan, chebyshev}) {
    for (const Matrix& X : {scatter(150, 2, 2), scatter(150, 7, 3), scatter(150, 3, 0)}) {
      const NeighbourIndex index(X, Metric(kind));
      for (int row = 0; row < X.rows; row += 30) {
        const std::vector<Neighbour> all = everyone_by_distance(X, index.metric(), row);
        for (const int k : {1, 9, 100}) {
          const std::vector<Neighbour> found = index.nearest(X.row(row), k);
          for (int i = 0; i < k; ++i) CHECK(found[i].row == all[i].row);
        }
      }
    }
  }
}

TEST_CASE("density: DBSCAN on the grid equals DBSCAN in textbook order") {
  for (const auto kind : {euclidean, manhattan, chebyshev, minkowski}) {
    for (const Matrix& X : {scatter(300, 1, 0), scatter(300, 2, 0), scatter(300, 2, 30)}) {
      for (const double eps : {1e-5, 0.03, 0.25, 1.0, 2.0}) {
        const DbscanOptions options{eps, 4, Metric(kind, 3)};
        DbscanResult on_grid;
        bool solved = false;
        dbscan_on_grid(X, options, on_grid, solved).finish();
        REQUIRE(solved);

        const NeighbourIndex index(X, options.metric);
        DbscanResult in_order;
        find_core_points(index, options, in_order.roles).finish();
        grow_clusters(index, eps, in_order, nullptr).finish();
        CHECK(on_grid.labels == in_order.labels);
        CHECK(on_grid.roles == in_order.roles);
        CHECK(on_grid.cluster_count == in_order.cluster_count);
      }
    }
  }
}

TEST_CASE("density: DBSCAN's story turns early noise into a border point") {
  const auto X = std::make_shared<const Matrix>(column({0, 1, 2, 3, 9}));
  const DbscanOptions options{1, 3};
  const auto story = dbscan_story(X, options, run_dbscan(*X, options), false);
  story->prepare().finish();
  std::string keys;
  for (int step = 1; step <= story->steps(); ++step) {
    keys += story->caption(step).message.key.substr(std::string("dbscan.step").size());
  }
  CHECK(keys == ".noise.start.grow.border.noise.done");

  using enum Role;
  CHECK(story->frame(1).roles == std::vector{noise, unvisited, unvisited, unvisited, unvisited});
  CHECK(story->frame(2).roles == std::vector{border, core, unvisited, unvisited, unvisited});
  CHECK(story->frame(2).labels == std::vector{0, 0, 0, kUnassigned, kUnassigned});
  CHECK(story->frame(3).marks.balls.at(0).at == Point{2});
  CHECK(story->inspect(3).value_or(Insight{}).message.values["count"].number() == 2);
}

TEST_CASE("density: the suggested eps finds moons, circles and a few placed points") {
  const auto clusters = [](const Matrix& X) {
    const DensityGuess guess = guess_density(X, {});
    return run_dbscan(X, {guess.eps, guess.min_samples}).cluster_count;
  };
  for (Dataset data : {trace_moons(200, 200), trace_circles(200, 200, 0.5)}) {
    RandomState random(0);
    add_noise(data, 0.05, random);
    CHECK(clusters(data.X) == 2);
    for (double& x : data.X.data) x *= 1e-9;
    CHECK(clusters(data.X) == 2);
  }
  CHECK(clusters(column({1, 2, 3, 10, 11, 12, 40})) == 2);
  CHECK(clusters(Matrix(50, 2)) == 1);
}

TEST_CASE("density: the OPTICS ordering equals a scan of all pairs") {
  for (const Matrix& X : {scatter(200, 2, 0), scatter(200, 2, 3), scatter(200, 5, 4)}) {
    const Metric metric(manhattan);
    OpticsResult result;
    optics(X, {4, kInfinity, metric}, result).finish();
    std::vector<Neighbour> waiting(X.rows);
    for (int row = 0; row < X.rows; ++row) waiting[row] = {kInfinity, row};
    for (const int row : result.ordering) {
      const auto next = std::min_element(waiting.begin(), waiting.end());
      REQUIRE(next->row == row);
      CHECK(next->distance == result.reachability[row]);
      waiting.erase(next);
      const double core = everyone_by_distance(X, metric, row)[3].distance;
      for (auto& [reach, other] : waiting) {
        reach = std::min(reach, std::max(core, metric.distance(X.row(row), X.row(other), X.cols)));
      }
    }
  }
}

TEST_CASE("density: HDBSCAN by hand") {
  // The clusters are born at λ = 1/8. Point 3 drops out at 1/2, and the others at 1.
  HdbscanResult result;
  const HdbscanOptions options{.min_cluster_size = 2, .min_samples = 1, .max_cluster_size = 5};
  hdbscan(column({0, 1, 3, 11, 12}), options, result).finish();
  CHECK(result.labels == std::vector{0, 0, 0, 1, 1});
  CHECK(result.probabilities == std::vector{1.0, 1.0, 0.5, 1.0, 1.0});
  CHECK(result.tree.clusters[1].stability == 2 * 0.875 + 0.375);
  CHECK(result.tree.clusters[2].stability == 2 * 0.875);
}

TEST_CASE("density: every step and every point can be drawn, with suggested values") {
  for (const char* id : {"dbscan", "hdbscan", "optics"}) {
    const Estimator& estimator = find_estimator(id);
    for (const char* metric : {"euclidean", "chebyshev", "cosine", "haversine"}) {
      for (const Matrix& X : {scatter(40, 2, 0), scatter(30, 2, 2), scatter(2, 2, 0)}) {
        Arguments arguments;
        arguments.add(id, estimator.spec.parameters, {{"metric", metric}});
        arguments = arguments.with_samples(X);
        arguments.merge(estimator.suggest(arguments, {}));
        Model model{.watched = true};
        estimator.fit(arguments, model).finish();

        Story& story = *model.story;
        CHECK(story.frame(story.steps()).labels == model.attributes["labels_"].integers());
        for (int row = 0; row < X.rows; ++row) CHECK(story.inspect(row).has_value());
        story.prepare().finish();
        for (int step = 1; step <= story.steps(); ++step) {
          CHECK(story.caption(step).line <= estimator.spec.code_lines);
          CHECK(count(story.frame(step).figures) >= 2);
        }
      }
    }
  }
}
