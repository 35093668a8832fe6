#include "reduce/manifold/mds.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/dense.hpp"
#include "reduce/manifold/classical_scaling.hpp"
#include "reduce/manifold/disparities.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline reduce {
namespace {

using simd::Pair;

/// Sums over the pairs of points.
struct Misfit {
  double stress = 0;
  double squared_distances = 0;
};

/// Adds the pairs of point i and each earlier one to `misfit` and to `next`, n times Guttman's
/// transform. `places` and `next` have a row an axis. An odd point is paired with itself too, which
/// adds nothing.
template <class Axes>
void add_pairs(const Matrix& places, Axes axes, int i, const double* wanted, Matrix& next,
               Misfit& misfit) {
  const int n = places.cols;
  const double* const from = places.row(0);
  double* const to = next.row(0);
  // For the plane these stay in registers.
  Pair plane[4] = {};
  std::vector<Pair> space(axes > 2 ? 2 * axes : 0);
  Pair* const own = axes > 2 ? space.data() : plane;
  Pair* const pushes = own + axes;
  for (int a = 0; a < axes; ++a) own[a] = simd::splat(from[a * n + i]);
  Pair stress{};
  Pair squares{};
  for (int j = 0; j < i; j += 2) {
    Pair squared{};
    for (int a = 0; a < axes; ++a) {
      const Pair side = own[a] - simd::load(from + a * n + j);
      squared += side * side;
    }
    const Pair distance = simd::sqrt(squared);
    const Pair target = simd::load(wanted + j);
    stress += (distance - target) * (distance - target);
    squares += squared;
    const Pair ratio = distance > Pair{} ? target / distance : Pair{};
    for (int a = 0; a < axes; ++a) {
      const Pair push = ratio * (own[a] - simd::load(from + a * n + j));
      pushes[a] += push;
      simd::store(to + a * n + j, simd::load(to + a * n + j) - push);
    }
  }
  for (int a = 0; a < axes; ++a) to[a * n + i] += simd::sum(pushes[a]);
  misfit.stress += simd::sum(stress);
  misfit.squared_distances += simd::sum(squares);
}

void add_point(const Matrix& places, int i, const Matrix& distances, Matrix& next, Misfit& misfit) {
  with_columns(places.rows,
               [&](auto axes) { add_pairs(places, axes, i, distances.row(i), next, misfit); });
}

double reported_stress(const Misfit& misfit, const MdsOptions& options) {
  if (!options.normalized_stress) return misfit.stress;
  return misfit.squared_distances > 0 ? std::sqrt(misfit.stress / misfit.squared_distances) : 0;
}

/// One pass over the pairs.
Run compare(const Matrix& places, const Matrix& wanted, Matrix& next, Misfit& misfit, Pace& pace) {
  next = Matrix(places.rows, places.cols);
  misfit = {};
  for (int i = 0; i < places.cols; ++i) {
    add_point(places, i, wanted, next, misfit);
    pace.add(i + 1, places.rows);
    if (pace.due()) co_yield Checkpoint{};
  }
}

/// Improves `result.embedding`.
Run descend(const Matrix& distances, const MdsOptions& options, MdsResult& result) {
  const int n = distances.rows;
  Disparities disparities;
  if (!options.metric) co_await disparities.start(distances);
  const Matrix& wanted = options.metric ? distances : disparities.table();
  if (options.watched) result.film = Film(n, options.max_iter);
  Matrix places = transposed(result.embedding);
  double last_stress = 0;
  Pace pace;
  for (int round = 0;; ++round) {
    co_yield Checkpoint{1.0 * round / options.max_iter};
    Matrix next;
    Misfit misfit;
    co_await compare(places, wanted, next, misfit, pace);
    result.stress = reported_stress(misfit, options);
    result.rounds = round;
    result.converged =
        round > 1 && (misfit.squared_distances == 0 ||
                      last_stress - misfit.stress < options.eps * misfit.squared_distances);
    const bool last = result.converged || round == options.max_iter;
    if (last || result.film.wants(round)) {
      result.embedding = transposed(places);
      result.film.add(round, result.stress, result.embedding);
    }
    if (last) co_return;
    last_stress = misfit.stress;
    if (!options.metric && round > 0) {
      const Matrix embedding = transposed(places);
      co_await disparities.follow(embedding);
      co_await compare(places, wanted, next, misfit, pace);
    }
    for (double& coordinate : next.data) coordinate /= n;
    places = std::move(next);
  }
}

}  // namespace

Run pairwise_distances(const Matrix& X, const Metric& metric, Matrix& distances) {
  const Matrix points = metric.embed(X);
  const PointColumns columns(points, metric);
  co_await make_zeros(X.rows, X.rows, distances);
  Pace pace;
  for (int i = 0; i < X.rows; ++i) {
    columns.distances_from(points.row(i), 0, X.rows, distances.row(i));
    pace.add(X.rows, X.cols);
    if (pace.due()) co_yield Checkpoint{};
  }
}

Run smacof(const Matrix& distances, const MdsOptions& options, RandomState& random,
           MdsResult& result) {
  if (options.classical_start || !options.start.empty()) {
    ClassicalScaling scaling{options.start};
    if (options.start.empty()) co_await classical_scaling(distances, options.n_components, scaling);
    result = {std::move(scaling.embedding)};
    co_await descend(distances, options, result);
    co_return;
  }
  for (int start = 0; start < options.n_init; ++start) {
    MdsResult attempt{Matrix(distances.rows, options.n_components)};
    for (double& coordinate : attempt.embedding.data) coordinate = random.random_sample();
    co_await descend(distances, options, attempt);
    if (start == 0 || attempt.stress < result.stress) result = std::move(attempt);
    co_yield Checkpoint{};
  }
}

}  // namespace cp::inline reduce
