#include "cluster/graph/spectral.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "calls/calls.hpp"
#include "calls/catalogue.hpp"

namespace cp {
namespace {

/// Even rows lie on the outer circle, and odd rows on the inner.
Matrix circles(int rows, double scale) {
  RandomState random(0);
  Matrix X(rows, 2);
  for (int i = 0; i < rows; ++i) {
    const double angle = 2 * std::numbers::pi * i / rows;
    const double radius = scale * random.normal(i % 2 == 0 ? 1 : 0.5, 0.04);
    X(i, 0) = radius * std::cos(angle);
    X(i, 1) = radius * std::sin(angle);
  }
  return X;
}

}  // namespace

TEST_CASE("a link weighs a half for each end that chose it") {
  AffinityGraph graph;
  neighbour_graph(Matrix(3, 1, {0, 1, 3}), 2, graph).finish();
  CHECK(graph.sparse.starts == std::vector{0, 2, 5, 7});
  CHECK(graph.sparse.columns == std::vector{0, 1, 0, 1, 2, 1, 2});
  CHECK(graph.sparse.values == std::vector<double>{1, 1, 1, 1, 0.5, 0.5, 1});
}

TEST_CASE("the normalised Laplacian of a path of three has the eigenvalues 0, 1 and 2") {
  AffinityGraph graph;
  neighbour_graph(Matrix(3, 1, {0, 1, 3}), 2, graph).finish();
  RandomState random(0);
  SpectralResult result;
  spectral_clustering(graph, {.n_components = 3, .kmeans = {.n_clusters = 2}}, random, result)
      .finish();
  for (int i = 0; i < 3; ++i) CHECK(result.eigenvalues[i] == doctest::Approx(i));
}

TEST_CASE("the playground's suggestions separate circles at any scale") {
  const Estimator spectral = find_estimator("spectral");
  for (const double scale : {1e-4, 1e5}) {
    const Given given{{{"X", circles(200, scale)}}};
    Record parameters{{"random_state", 0}};
    parameters.merge(
        spectral.suggest(Fit(spectral, parameters, given, false).arguments(), parameters));
    Fit fit(spectral, parameters, given, true);
    fit.run().finish();
    const std::vector<int>& labels = fit.model().attributes["labels_"].integers();
    for (int i = 0; i < count(labels); ++i) CHECK(labels[i] == (labels[0] + i) % 2);

    fit.reach(1).finish();
    const Story& story = fit.story();
    for (int step = 1; step <= story.steps(); ++step) {
      const bool embedded = step >= 3 && step < story.steps();
      CHECK(story.frame(step).positions.rows == (embedded ? 200 : 0));
    }
    CHECK_FALSE(story.frame(1).marks.segments[0].ends.empty());
  }
}

}  // namespace cp
