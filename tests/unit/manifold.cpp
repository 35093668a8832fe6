#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "core/parameter.hpp"
#include "declaration/listed_story.hpp"
#include "linalg/vectors.hpp"
#include "reduce/manifold/isomap/isomap.hpp"
#include "reduce/manifold/lle.hpp"
#include "reduce/manifold/mds.hpp"
#include "reduce/manifold/tsne/tsne.hpp"
#include "reduce/manifold/tsne/tsne_forces.hpp"

namespace cp {
namespace {

using doctest::Approx;

/// Its last rows are equal, and more than a leaf holds.
Matrix cloud(int rows, int columns, double deviation) {
  RandomState random(0);
  Matrix X(rows, columns, 1);
  for (int i = 0; i < (rows - 20) * columns; ++i) X.data[i] = random.normal(0, deviation);
  return X;
}

Repulsion plain_repulsion(const Matrix& Y) {
  const double freedom = degrees_of_freedom(Y.cols);
  Repulsion plain{Matrix(Y.rows, Y.cols)};
  for (int i = 0; i < Y.rows; ++i) {
    for (int j = 0; j < Y.rows; ++j) {
      if (i == j) continue;
      const double closeness = 1 / (1 + squared_distance(Y.row(i), Y.row(j), Y.cols) / freedom);
      const double weight = std::pow(closeness, (freedom + 1) / 2);
      plain.total_weight += weight;
      for (int a = 0; a < Y.cols; ++a)
        plain.pushes(i, a) += weight * closeness * (Y(i, a) - Y(j, a));
    }
  }
  return plain;
}

double relative_error(const Matrix& actual, const Matrix& expected) {
  const int size = count(expected.data);
  return std::sqrt(squared_distance(actual.row(0), expected.row(0), size) /
                   dot(expected.row(0), expected.row(0), size));
}

void check_story(const Story& story, const Matrix& embedding) {
  for (int step = 1; step <= story.steps(); ++step) CHECK(story.frame(step).labels.empty());
  CHECK(story.frame(1).positions.empty());
  CHECK(!story.frame(1).marks.segments.empty());
  CHECK(story.frame(story.steps()).positions == first_two_columns(embedding));
}

TEST_CASE("manifold: Isomap straightens a bent line") {
  const Matrix X(4, 2, {0, 0, 1, 0, 1, 2, 4, 2});
  IsomapResult result;
  isomap(X, {.n_neighbors = 1}, result).finish();
  const double expected[] = {-2.5, -1.5, 0.5, 3.5};
  for (int i = 0; i < 4; ++i) {
    CHECK(result.scaling.embedding(i, 0) == Approx(expected[i]));
    CHECK(result.scaling.embedding(i, 1) == 0);
  }
}

TEST_CASE("manifold: geodesics equal Floyd and Warshall's") {
  IsomapResult result;
  isomap(cloud(91, 3, 1), {.n_neighbors = 2}, result).finish();
  const SparseMatrix& graph = result.graph;
  const int n = graph.size();
  Matrix plain(n, n, kInfinity);
  for (int i = 0; i < n; ++i) {
    plain(i, i) = 0;
    for (int e = graph.starts[i]; e < graph.starts[i + 1]; ++e) {
      plain(i, graph.columns[e]) = graph.values[e];
    }
  }
  for (int via = 0; via < n; ++via) {
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j)
        plain(i, j) = std::min(plain(i, j), plain(i, via) + plain(via, j));
    }
  }
  CHECK(relative_error(*result.geodesics, plain) < 1e-14);
}

TEST_CASE("manifold: the tree's repulsion is near the sum over all pairs") {
  for (const int columns : {1, 2, 3}) {
    for (const double deviation : {1e-4, 1.0, 30.0}) {
      const Matrix places = cloud(401, columns, deviation);
      const Repulsion plain = plain_repulsion(places);
      for (const auto [angle, tolerance] : {std::pair{0.0, 1e-12}, {0.5, 0.02}}) {
        Repulsion fast;
        repulsion(places, angle, fast).finish();
        CHECK(relative_error(fast.pushes, plain.pushes) < tolerance);
        CHECK(fast.total_weight == Approx(plain.total_weight).epsilon(tolerance));
      }
    }
  }
}

TEST_CASE("manifold: stories go from the data's space to the embedding") {
  const auto X = std::make_shared<const Matrix>(cloud(45, 3, 1));
  for (const int columns : {1, 2, 3}) {
    IsomapResult paths;
    isomap(*X, {.n_components = columns}, paths).finish();
    check_story(*isomap_story(X, {}, paths), paths.scaling.embedding);

    LleResult patches;
    locally_linear_embedding(*X, {.n_components = columns}, patches).finish();
    check_story(*lle_story(X, patches), patches.embedding);

    RandomState random(0);
    MdsResult scaled;
    smacof(*paths.geodesics, {.n_components = columns, .watched = true}, random, scaled).finish();
    check_story(*mds_story(X, {}, scaled), scaled.embedding);

    TsneResult map;
    const TsneOptions options{.perplexity = 5, .max_iter = 260, .watched = true};
    tsne(*X, cloud(45, columns, 1e-4), options, map).finish();
    check_story(*tsne_story(X, options, "tsne.step.given", map), map.embedding);
  }
}

}  // namespace
}  // namespace cp
