#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "anomaly/isolation_forest/isolation_forest.hpp"
#include "calls/calls.hpp"
#include "calls/catalogue.hpp"
#include "matrices.hpp"
#include "spatial/contours.hpp"
#include "spatial/search/neighbour_sets.hpp"

namespace cp {
namespace {

std::vector<int> sorted_neighbours(const NeighbourTable& table, int query) {
  const auto first = table.rows.begin() + query * table.distances.cols;
  std::vector<int> rows(first, first + table.distances.cols);
  std::sort(rows.begin(), rows.end());
  return rows;
}

TEST_CASE("anomaly: lowest places") {
  CHECK(lowest_places({2, 1, 2, 0, 2}, 3) == std::vector<int>{0, 1, 3});
}

TEST_CASE("anomaly: the contour of a cone is a circle") {
  Heat cone{{-2, -3}, {2, 3}, Matrix(61, 41)};
  const Matrix places = sample_places(cone);
  for (int i = 0; i < places.rows; ++i)
    cone.values.data[i] = std::hypot(places(i, 0), places(i, 1));
  const Matrix ends = contour(cone, 1.23);
  double length = 0;
  for (int i = 0; i < ends.rows; i += 2) {
    CHECK(std::abs(std::hypot(ends(i, 0), ends(i, 1)) - 1.23) < 0.002);
    length += std::hypot(ends(i, 0) - ends(i + 1, 0), ends(i, 1) - ends(i + 1, 1));
  }
  CHECK(std::abs(length - 7.728) < 0.02);
}

TEST_CASE("anomaly: a saddle joins the corners that agree with its middle") {
  const Heat saddle{{0, 0}, {1, 1}, Matrix(2, 2, {3, -1, -1, 3})};
  CHECK(contour(saddle, 0).data == std::vector<double>{0.75, 0, 1, 0.25, 0.25, 1, 0, 0.75});
}

TEST_CASE("anomaly: neighbour sets are those of the ranked search") {
  for (const int columns : {1, 2, 3}) {
    // Coarser rounding makes a lattice, and then piles.
    for (const double grain : {1e-9, 0.1, 2.0}) {
      Matrix X = normal_cloud(500, columns, 500);
      for (double& x : X.data) x = std::round(x / grain) * grain;
      X(7, 0) = 1e9;
      const NeighbourIndex index(X);
      for (const int k : {1, 20}) {
        NeighbourTable ranked;
        NeighbourTable sets;
        index.all_nearest(k, ranked).finish();
        neighbour_sets(index, k, sets).finish();
        for (int i = 0; i < X.rows; ++i) {
          REQUIRE(sorted_neighbours(sets, i) == sorted_neighbours(ranked, i));
          REQUIRE(sets.distances(i, k - 1) == ranked.distances(i, k - 1));
        }
      }
    }
  }
}

TEST_CASE("anomaly: a forest scores blocks of rows as it would each alone") {
  for (const int columns : {2, 6}) {
    const Matrix X = normal_cloud(701, columns, 701);
    RandomState random(0);
    IsolationForest forest(64);
    grow_forest(X, {10, 64, columns}, random, forest).finish();
    std::vector<double> scores;
    forest.score(X, scores).finish();
    for (int i = 0; i < X.rows; ++i) {
      double mean = 0;
      for (int tree = 0; tree < 10; ++tree) {
        mean += forest.nodes[forest.descent(tree, X.row(i)).back()].path / 10;
      }
      REQUIRE(scores[i] == doctest::Approx(-std::exp2(-mean / usual_path(64))));
    }
  }
}

TEST_CASE("anomaly: every detector ends on its scores, boundary and histogram") {
  const Matrix X = normal_cloud(120, 2, 120);
  for (const Estimator& estimator : catalogue().estimators) {
    if (estimator.spec.kind != Spec::Kind::detect) continue;
    Record parameters{{estimator.spec.parameters[0].name, 0.1}};
    if (find_parameter(estimator.spec.parameters, "random_state"))
      parameters.set("random_state", 0);
    Fit fit(estimator, parameters, {{{"X", X}}}, true);
    fit.run().finish();
    fit.reach(1).finish();
    const Story& story = fit.story();
    for (int step = 1; step < story.steps(); ++step) CHECK(!story.frame(step).figures.empty());
    CHECK(story.inspect(3).has_value());

    const Frame last = story.frame(story.steps());
    const int outliers = static_cast<int>(std::ranges::count(last.labels, kNoise));
    // nu is no exact share: support vectors on the boundary fall on either side of it.
    if (estimator.spec.id == "one-class-svm") {
      const auto flagged = [&](int row) { return last.labels[row] == kNoise; };
      CHECK(outliers > 0);
      CHECK(count(last.marks.highlighted) >= 12);
      CHECK(std::ranges::count_if(last.marks.highlighted, flagged) == outliers);
    } else {
      CHECK(outliers == 12);
    }
    CHECK(std::ranges::min(last.marks.heat.values.data) >= 0);
    CHECK(std::ranges::max(last.marks.heat.values.data) > 0.9);
    CHECK(last.marks.segments.at(0).ends.rows > 100);
    const Chart& chart = last.charts.at(0);
    const Series& bars = chart.series.at(0);
    double below = 0;
    for (int i = 0; i < count(bars.x); ++i)
      below += bars.x[i] < chart.guides.at(0).at ? bars.y[i] : 0;
    CHECK(below == outliers);
  }
}

}  // namespace
}  // namespace cp
