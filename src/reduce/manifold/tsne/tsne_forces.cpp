#include "reduce/manifold/tsne/tsne_forces.hpp"

#include <cmath>

#include "core/pace.hpp"
#include "reduce/manifold/tsne/tsne_closeness.hpp"
#include "spatial/distance.hpp"

namespace cp::inline reduce {
namespace {

using simd::Pair;
using student::closeness;
using student::weight_of;

/// In the plane a point is one `Pair`, and two links share a division.
int attract_in_plane(const SparseMatrix& joint, int i, const double* places, double* pulls) {
  const int* const columns = joint.columns.data();
  const double* const values = joint.values.data();
  const int end = joint.starts[i + 1];
  const Pair own = simd::load(places + 2 * i);
  Pair total{};
  int e = joint.starts[i];
  for (; e + 2 <= end; e += 2) {
    const int at[] = {2 * columns[e], 2 * columns[e + 1]};
    const Pair sides[] = {own - simd::load(places + at[0]), own - simd::load(places + at[1])};
    const Pair x = __builtin_shufflevector(sides[0], sides[1], 0, 2);
    const Pair y = __builtin_shufflevector(sides[0], sides[1], 1, 3);
    const Pair strengths = simd::load(values + e) / (1 + x * x + y * y);
    const Pair first = sides[0] * __builtin_shufflevector(strengths, strengths, 0, 0);
    const Pair second = sides[1] * __builtin_shufflevector(strengths, strengths, 1, 1);
    total += first + second;
    simd::store(pulls + at[0], simd::load(pulls + at[0]) - first);
    simd::store(pulls + at[1], simd::load(pulls + at[1]) - second);
  }
  simd::store(pulls + 2 * i, simd::load(pulls + 2 * i) + total);
  return e;
}

void attract(const SparseMatrix& joint, int i, const Matrix& places, Matrix& pulls) {
  const int axes = places.cols;
  int e = axes == 2 ? attract_in_plane(joint, i, places.row(0), pulls.row(0)) : joint.starts[i];
  for (; e < joint.starts[i + 1]; ++e) {
    const int j = joint.columns[e];
    const double strength =
        joint.values[e] * closeness(squared_distance(places.row(i), places.row(j), axes), axes);
    for (int a = 0; a < axes; ++a) {
      const double pull = strength * (places(i, a) - places(j, a));
      pulls(i, a) += pull;
      pulls(j, a) -= pull;
    }
  }
}

}  // namespace

Run attraction(const SparseMatrix& joint, const Matrix& places, Matrix& pulls) {
  pulls = Matrix(places.rows, places.cols);
  Pace pace;
  for (int i = 0; i < places.rows; ++i) {
    attract(joint, i, places, pulls);
    pace.add(joint.starts[i + 1] - joint.starts[i], places.cols);
    if (pace.due()) co_yield Checkpoint{};
  }
}

Run divergence(const SparseMatrix& joint, const Matrix& places, double total_weight,
               double& result) {
  const int axes = places.cols;
  result = 0;
  Pace pace;
  for (int i = 0; i < places.rows; ++i) {
    for (int e = joint.starts[i]; e < joint.starts[i + 1]; ++e) {
      const double squared = squared_distance(places.row(i), places.row(joint.columns[e]), axes);
      const double q = weight_of(closeness(squared, axes), axes) / total_weight;
      result += 2 * joint.values[e] * std::log(joint.values[e] / q);
    }
    if (pace.due(30.0 * (joint.starts[i + 1] - joint.starts[i]))) co_yield Checkpoint{};
  }
}

}  // namespace cp::inline reduce
