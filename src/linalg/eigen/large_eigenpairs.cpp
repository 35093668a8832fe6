#include "linalg/eigen/large_eigenpairs.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "core/pace.hpp"
#include "linalg/dense.hpp"
#include "linalg/eigen/tridiagonal.hpp"

namespace cp::inline linalg {
namespace {

void rotate(double* __restrict a, double* __restrict b, int size, double cosine, double sine) {
  for (int i = 0; i < size; ++i) {
    const double first = a[i];
    a[i] = cosine * first + sine * b[i];
    b[i] = cosine * b[i] - sine * first;
  }
}

/// Turns rows `row` and `row + 1`.
struct Rotation {
  int row;
  double cosine;
  double sine;
};
using Rotator = std::function<void(const Rotation&)>;

// One implicit QR step on rows `first` to `last`: a bulge is chased down the diagonal.
void chase_bulge(std::vector<double>& diagonal, std::vector<double>& beside, int first, int last,
                 const Rotator& turn) {
  const double half_gap = (diagonal[last - 1] - diagonal[last]) / 2;
  const double corner = beside[last - 1];
  const double root = std::copysign(std::hypot(half_gap, corner), half_gap);
  double lead = diagonal[first] - diagonal[last] + corner * corner / (half_gap + root);
  double bulge = beside[first];
  for (int i = first; i < last && bulge != 0; ++i) {
    const double length = std::hypot(lead, bulge);
    const double cosine = lead / length;
    const double sine = bulge / length;
    if (i > first) beside[i - 1] = length;
    const double mixed = sine * (diagonal[i + 1] - diagonal[i]) + 2 * cosine * beside[i];
    diagonal[i] += sine * mixed;
    diagonal[i + 1] -= sine * mixed;
    lead = beside[i] = cosine * mixed - beside[i];
    bulge = sine * beside[i + 1];
    beside[i + 1] *= cosine;
    turn({i, cosine, sine});
  }
}

// Finds the values, in no order, and leaves the mirrors of the reduction in `A`. `turn` is given
// the rotations that take the identity to the eigenvectors of the tridiagonal matrix.
Run diagonalise(Matrix& A, std::vector<double>& values, Rotator turn) {
  // Beside a largest entry of 1, anything smaller is rounding error of the reduction.
  constexpr double kRounding = std::numeric_limits<double>::epsilon() / 2;
  const int n = A.rows;
  const double scale = scale_to_unit(A);
  Pace pace;
  values.assign(n, 0);
  std::vector<double> beside(n);
  for (int j = 0; j < n; ++j) {
    mirror_column(A, j, values.data(), beside.data());
    if (pace.due(3. * (n - j) * (n - j))) co_yield Checkpoint{};
  }
  for (int last = n - 1; last > 0;) {
    int first = last;
    while (first > 0 && std::abs(beside[first - 1]) > kRounding) --first;
    if (first > 0) beside[first - 1] = 0;
    if (first == last) {
      --last;
      continue;
    }
    chase_bulge(values, beside, first, last, turn);
    if (pace.due(4. * (last - first) * n)) co_yield Checkpoint{};
  }
  for (double& value : values) value *= scale;
}

}  // namespace

Run leading_eigenpairs(Matrix A, int wanted, Eigenpairs& pairs) {
  const int n = A.rows;
  std::vector<Rotation> rotations;
  std::vector<double> values;
  co_await diagonalise(A, values, [&](const Rotation& turn) { rotations.push_back(turn); });
  // A column for each vector, which starts as a unit vector and meets the rotations backwards.
  Matrix columns(n, wanted);
  pairs.values.resize(n);
  for (int i = 0; i < n; ++i) {
    const auto largest = std::ranges::max_element(values);
    if (i < wanted) columns(static_cast<int>(largest - values.begin()), i) = 1;
    pairs.values[i] = std::exchange(*largest, -HUGE_VAL);
  }
  Pace pace;
  for (; !rotations.empty(); rotations.pop_back()) {
    const auto [row, cosine, sine] = rotations.back();
    rotate(columns.row(row), columns.row(row + 1), wanted, cosine, -sine);
    if (pace.due(wanted + 4)) co_yield Checkpoint{};
  }
  pairs.vectors = transposed(columns);
  for (int i = 0; i < wanted; ++i) {
    reflect_back(A, pairs.vectors.row(i));
    if (pace.due(1. * n * n)) co_yield Checkpoint{};
  }
}

Run all_eigenpairs(Matrix A, Eigenpairs& pairs) {
  const int n = A.rows;
  pairs.vectors = Matrix(n, n);
  for (int j = 0; j < n; ++j) pairs.vectors(j, j) = 1;
  std::vector<double>& values = pairs.values;
  co_await diagonalise(A, values, [&](const Rotation& turn) {
    rotate(pairs.vectors.row(turn.row), pairs.vectors.row(turn.row + 1), n, turn.cosine, turn.sine);
  });
  Pace pace;
  for (int i = 0; i < n; ++i) {
    const int largest =
        static_cast<int>(std::max_element(values.begin() + i, values.end()) - values.begin());
    double* vector = pairs.vectors.row(i);
    if (largest != i) {
      std::swap(values[i], values[largest]);
      std::swap_ranges(vector, vector + n, pairs.vectors.row(largest));
    }
    reflect_back(A, vector);
    if (pace.due(1. * n * n)) co_yield Checkpoint{};
  }
}

}  // namespace cp::inline linalg
