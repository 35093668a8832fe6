#include "cluster/graph/spectral_rotation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/dense.hpp"
#include "linalg/eigen/eigenpairs.hpp"
#include "linalg/products.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kMostRounds = 21;

/// The orthogonal matrix that is nearest to a square one: UVᵀ of its singular vectors.
Matrix nearest_rotation(const Matrix& A) {
  const Eigenpairs right = symmetric_eigenpairs(gram(A));
  Matrix left = symmetric_eigenpairs(gram(transposed(A))).vectors;
  const Matrix images = projected(right.vectors, {}, A);
  // Where A has no extent, as for an empty cluster, any remaining direction will do.
  for (int i = 0; i < A.rows && right.values[i] > 1e-14 * right.values[0]; ++i) {
    left.set_row(i, images.row(i));
    normalise(left.row(i), A.cols);
  }
  return multiplied(transposed(left), right.vectors);
}

/// Each row's label is the one of `axes` along which it reaches furthest.
Run label_by_axes(const Matrix& embedding, const Matrix& axes, bool either_way,
                  std::vector<int>& labels) {
  Matrix reaches;
  co_await project_rows(embedding, {}, axes, reaches);
  for (double& reach : reaches.data) reach = either_way ? std::abs(reach) : reach;
  labels.resize(embedding.rows);
  for (int i = 0; i < embedding.rows; ++i)
    labels[i] = std::max_element(reaches.row(i), reaches.row(i) + axes.rows) - reaches.row(i);
}

void normalise_rows(Matrix& A) {
  for (int i = 0; i < A.rows; ++i) normalise(A.row(i), A.cols);
}

/// The given row, and then each time the one that is most nearly orthogonal to those before it.
Run spread_rows(const Matrix& embedding, int row, Matrix& axes) {
  axes = Matrix(0, embedding.cols);
  std::vector<double> overlaps(embedding.rows);
  while (axes.rows < embedding.cols) {
    axes.append_row(embedding.row(row));
    for (int i = 0; i < embedding.rows; ++i)
      overlaps[i] += std::abs(dot(embedding.row(i), embedding.row(row), embedding.cols));
    row = std::ranges::min_element(overlaps) - overlaps.begin();
    co_yield Checkpoint{};
  }
}

}  // namespace

Run discretised_labels(Matrix embedding, RandomState& random, std::vector<int>& labels) {
  embedding = transposed(embedding);
  normalise_rows(embedding);
  embedding = transposed(embedding);
  normalise_rows(embedding);
  Matrix axes;
  co_await spread_rows(embedding, static_cast<int>(random.randint(embedding.rows)), axes);
  std::vector<int> before;
  for (int round = 0; round < kMostRounds; ++round) {
    co_await label_by_axes(embedding, axes, false, labels);
    if (std::exchange(before, labels) == labels) break;
    Matrix sums(embedding.cols, embedding.cols);
    for (int i = 0; i < embedding.rows; ++i)
      add_scaled(sums.row(labels[i]), 1, embedding.row(i), embedding.cols);
    axes = nearest_rotation(sums);
    co_yield Checkpoint{};
  }
}

Run pivoted_labels(const Matrix& embedding, std::vector<int>& labels) {
  const int k = embedding.cols;
  Matrix rest = embedding;
  Matrix pivots(0, k);
  std::vector<double> squares(rest.rows);
  while (pivots.rows < k) {
    for (int i = 0; i < rest.rows; ++i) squares[i] = dot(rest.row(i), rest.row(i), k);
    const int longest = std::ranges::max_element(squares) - squares.begin();
    pivots.append_row(embedding.row(longest));
    Point direction = rest.point(longest);
    normalise(direction.data(), k);
    for (int i = 0; i < rest.rows; ++i)
      add_scaled(rest.row(i), -dot(rest.row(i), direction.data(), k), direction.data(), k);
    co_yield Checkpoint{};
  }
  co_await label_by_axes(embedding, nearest_rotation(pivots), true, labels);
}

}  // namespace cp::inline cluster
