#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "cluster/kernel/bandwidth.hpp"
#include "cluster/kernel/density_heat.hpp"
#include "cluster/kernel/kernel_density.hpp"
#include "cluster/kernel/local_series.hpp"
#include "cluster/kernel/mean_shift/mean_shift_story.hpp"
#include "data/shapes.hpp"
#include "linalg/vector_math.hpp"
#include "spatial/distinct_rows.hpp"

using namespace cp;
using doctest::Approx;

namespace {

// Rounded to halves, so that rows repeat and lie exactly on the edges of balls.
Matrix lattice_cloud(int rows, int columns) {
  RandomState random(columns);
  Matrix X(rows, columns);
  for (double& x : X.data) x = std::round(random.normal(0, 6)) / 2;
  return X;
}

WeightedTree tree_of(const Matrix& X) {
  WeightedTree tree;
  tree.build(X).finish();
  return tree;
}

double distance(const Matrix& X, int a, int b) {
  return std::sqrt(squared_distance(X.row(a), X.row(b), X.cols));
}

}  // namespace

TEST_CASE("simd::exp is accurate over the whole range") {
  double worst = 0;
  for (int i = -70800; i < 70978; i += 7) {
    const double x = i / 100.0;
    worst = std::max(worst, std::abs(simd::exp(simd::Pair{0, x})[1] / std::exp(x) - 1));
  }
  CHECK(worst < 1e-15);
  const double infinity = std::numeric_limits<double>::infinity();
  CHECK(simd::exp(simd::splat(0))[0] == 1);
  for (const double x : {-709.0, -1e300, -infinity}) CHECK(simd::exp(simd::splat(x))[0] == 0);
  for (const double x : {709.8, 1e300, infinity}) CHECK(simd::exp(simd::splat(x))[0] == infinity);
}

TEST_CASE("distinct_rows merges equal rows, and drops weightless ones") {
  const WeightedRows distinct = distinct_rows(Matrix(5, 1, {3, 0.0, 7, -0.0, 3}), {1, 2, 0, 4, 8});
  CHECK(distinct.rows.data == std::vector<double>{3, 0});
  CHECK(distinct.weights == std::vector<double>{9, 6});
}

TEST_CASE("BallSums adds up exactly the points within the radius") {
  for (const int columns : {1, 2, 5}) {
    const Matrix X = lattice_cloud(600, columns);
    BallSums sums(tree_of(X), 5);
    for (int centre = 0; centre < 20; ++centre) {
      Point expected(columns + 1);
      for (int i = 0; i < X.rows; ++i) {
        if (distance(X, centre, i) > 5) continue;
        for (int j = 0; j < columns; ++j) expected[j] += X(i, j);
        ++expected[columns];
      }
      CHECK(std::equal(expected.begin(), expected.end(), sums.around(X.row(centre))));
    }
  }
}

TEST_CASE("KernelSums equals the sum over all points") {
  const Matrix X = lattice_cloud(600, 2);
  for (const Kernel kernel : {Kernel::gaussian, Kernel::tophat, Kernel::epanechnikov,
                              Kernel::exponential, Kernel::linear, Kernel::cosine}) {
    for (const double bandwidth : {0.2, 5.0}) {
      KernelSums sums(tree_of(X), kernel, bandwidth);
      sums.prepare().finish();
      for (int place = 0; place < 10; ++place) {
        double total = 0;
        for (int i = 0; i < X.rows; ++i)
          total += kernel_height(kernel, distance(X, place, i) / bandwidth);
        CHECK(sums.log_sum(X.row(place)) == Approx(std::log(total)).epsilon(1e-10));
      }
    }
  }
}

TEST_CASE("LocalSeries equals the sum over all points, throughout its cube") {
  RandomState random(0);
  for (const int columns : {1, 2, 3}) {
    const Matrix X = lattice_cloud(600, columns);
    for (const double bandwidth : {1.0, 5.0}) {
      LocalSeries::Vector centre{};
      std::copy_n(X.row(0), columns, centre.begin());
      const LocalSeries series(tree_of(X), centre, bandwidth);
      KernelSums sums(tree_of(X), Kernel::gaussian, bandwidth);
      for (int trial = 0; trial < 20; ++trial) {
        Point place = X.point(0);
        for (double& x : place) x += bandwidth * LocalSeries::kSide * random.uniform(-0.5, 0.5);
        Point ours(columns);
        Point plain(columns);
        const double expected = sums.log_sum(place.data(), plain.data());
        CHECK(series.log_sum(place.data(), ours.data()).value_or(NAN) ==
              Approx(expected).epsilon(1e-10));
        CHECK(std::sqrt(squared_distance(ours.data(), plain.data(), columns)) < 1e-9 * bandwidth);
      }
      Point outside = X.point(0);
      outside[0] += bandwidth;
      CHECK(!series.log_sum(outside.data(), Point(columns).data()));
    }
  }
}

TEST_CASE("mean_neighbour_distance equals sorting every row's distances") {
  const Matrix X = lattice_cloud(200, 2);
  for (const int rank : {1, 2, 60, 200}) {
    double total = 0;
    std::vector<double> distances(X.rows);
    for (int a = 0; a < X.rows; ++a) {
      for (int b = 0; b < X.rows; ++b) distances[b] = distance(X, a, b);
      std::sort(distances.begin(), distances.end());
      total += distances[rank - 1];
    }
    double mean = 0;
    mean_neighbour_distance(X, rank, mean).finish();
    CHECK(mean == Approx(total / X.rows).epsilon(1e-12));
  }
}

TEST_CASE("usable_bandwidth is positive on any data") {
  CHECK(usable_bandwidth(Matrix(1, 2)) > 0);
  CHECK(usable_bandwidth(Matrix(500, 2, 7.0)) > 0);
  CHECK(usable_bandwidth(Matrix(6, 1, {1, 1, 1, 5, 5, 5})) == Approx(0.4));
}

TEST_CASE("density_heat is close to the exact density, in the right place") {
  for (const int columns : {1, 2}) {
    const Matrix X = lattice_cloud(50, columns);
    const Heat heat = density_heat(X, {}, X.rows, Kernel::gaussian, 1);
    const Matrix& values = heat.values;
    KernelDensity exact;
    exact.build(X, {}, {}).finish();
    double worst = 0;
    for (int cell = 0; cell < count(values.data); cell += 37) {
      Matrix place(1, columns);
      const int row = cell / values.cols;
      place(0, 0) = std::lerp(heat.low[0], heat.high[0], cell % values.cols / (values.cols - 1.0));
      if (columns == 2)
        place(0, 1) = std::lerp(heat.low[1], heat.high[1], row / (values.rows - 1.0));
      worst =
          std::max(worst, std::abs(values.data[cell] - std::exp(exact.log_densities(place)[0])));
    }
    CHECK(worst < 0.01 * std::ranges::max(values.data));
  }
}

TEST_CASE("mean shift by hand") {
  const Matrix X(6, 1, {0, 1, 2, 10, 12, 30});
  MeanShiftResult result;
  mean_shift(X, Matrix(2, 1, {-1, 9}), {.bandwidth = 2, .cluster_all = false}, result).finish();
  // The windows go -1, 0.5, 1, 1 and 9, 10, 11, 11.
  CHECK(result.modes.data == std::vector<double>{1, 11});
  CHECK(result.labels == std::vector{0, 0, 0, 1, 1, kNoise});
  CHECK(result.rounds.size() == 3);
}

TEST_CASE("the trails of mean shift lead to the modes") {
  RandomState random(0);
  const auto X = std::make_shared<const Matrix>(draw_unequal(150, 0.5, random).X);
  for (const Window window : {Window::flat, Window::gaussian}) {
    const MeanShiftOptions options{.bandwidth = 1.5, .window = window};
    MeanShiftResult result;
    mean_shift(*X, *X, options, result).finish();
    const Matrix modes = result.modes;
    std::unique_ptr<Story> story;
    tell_mean_shift(X, *X, options, std::move(result), story).finish();
    for (int step = 1; step <= story->steps(); ++step)
      CHECK(!story->frame(step).marks.balls.empty());
    for (const Trail& trail : story->frame(story->steps()).marks.trails) {
      const double* end = trail.places.row(trail.places.rows - 1);
      CHECK(squared_distance(end, modes.row(trail.label), 2) <= 1.5 * 1.5);
    }
    CHECK(story->inspect(0).has_value());
  }
}
