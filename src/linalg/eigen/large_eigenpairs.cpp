#include "linalg/eigen/large_eigenpairs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/pace.hpp"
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

// One implicit QR step on rows `first` to `last`: a bulge is chased down the diagonal.
void chase_bulge(Eigenpairs& pairs, std::vector<double>& beside, int first, int last) {
  std::vector<double>& diagonal = pairs.values;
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
    rotate(pairs.vectors.row(i), pairs.vectors.row(i + 1), pairs.vectors.cols, cosine, sine);
  }
}

}  // namespace

Run all_eigenpairs(Matrix A, Eigenpairs& pairs) {
  // Beside a largest entry of 1, anything smaller is rounding error of the reduction.
  constexpr double kRounding = std::numeric_limits<double>::epsilon() / 2;
  const int n = A.rows;
  const double scale = scale_to_unit(A);
  Pace pace;
  pairs = {std::vector<double>(n), Matrix(n, n)};
  std::vector<double>& values = pairs.values;
  std::vector<double> beside(n);
  for (int j = 0; j < n; ++j) {
    mirror_column(A, j, values.data(), beside.data());
    pairs.vectors(j, j) = 1;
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
    chase_bulge(pairs, beside, first, last);
    if (pace.due(4. * (last - first) * n)) co_yield Checkpoint{};
  }
  for (int i = 0; i < n; ++i) {
    const int largest =
        static_cast<int>(std::max_element(values.begin() + i, values.end()) - values.begin());
    double* vector = pairs.vectors.row(i);
    if (largest != i) {
      std::swap(values[i], values[largest]);
      std::swap_ranges(vector, vector + n, pairs.vectors.row(largest));
    }
    values[i] *= scale;
    reflect_back(A, vector);
    if (pace.due(1. * n * n)) co_yield Checkpoint{};
  }
}

}  // namespace cp::inline linalg
