#include "reduce/manifold/lle_variants.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linalg/dense.hpp"
#include "linalg/eigen/eigenpairs.hpp"
#include "linalg/vectors.hpp"
#include "reduce/manifold/lle.hpp"

namespace cp::inline reduce {
namespace {

/// Whatever `reg` says, as in scikit-learn.
constexpr double kModifiedReg = 1e-3;

/// Sums blocks whose rows and columns are a point's neighbours, and then the point itself.
class BlockSum {
 public:
  BlockSum(const NeighbourTable& neighbours, SparseMatrix& sum)
      : neighbours_(neighbours), sum_(sum), places_(sum.size(), -1) {
    std::ranges::fill(sum.values, 0);
  }

  void add(int point, const Matrix& block) {
    const int k = neighbours_.distances.cols;
    const auto member = [&](int a) { return a < k ? neighbours_.row(point, a) : point; };
    for (int a = 0; a < block.rows; ++a) places_[member(a)] = a;
    for (int a = 0; a < block.rows; ++a) {
      for (int e = sum_.starts[member(a)]; e < sum_.starts[member(a) + 1]; ++e) {
        if (const int b = places_[sum_.columns[e]]; b >= 0) sum_.values[e] += block(a, b);
      }
    }
    for (int a = 0; a < block.rows; ++a) places_[member(a)] = -1;
  }

 private:
  const NeighbourTable& neighbours_;
  SparseMatrix& sum_;
  std::vector<int> places_;
};

/// A point's neighbours less the point.
Matrix offsets_of(const Matrix& X, const NeighbourTable& neighbours, int point) {
  const int k = neighbours.distances.cols;
  return shifted(take_rows(X, std::span(neighbours.rows).subspan(point * k, k)), X.point(point));
}

/// Of the inner products between rows, scaled to a trace of 1.
Eigenpairs row_spectrum(Matrix rows) {
  normalise(rows.data.data(), count(rows.data));
  return symmetric_eigenpairs(gram(transposed(rows)));
}

/// `A += factor × u vᵀ`, in its first rows and columns.
void add_outer(Matrix& A, double factor, const double* u, const double* v, int size) {
  for (int a = 0; a < size; ++a) add_scaled(A.row(a), factor * u[a], v, size);
}

double work_of(const Matrix& X, int k) {
  return 10.0 * k * k * (k + X.cols);
}

/// What lies beyond the first `kept` of some eigenvalues, over what lies within them.
double excess(const std::vector<double>& values, int kept, int rank) {
  const double within = std::accumulate(values.begin(), values.begin() + kept, 0.0);
  const double beyond = std::accumulate(values.begin() + kept, values.begin() + rank, 0.0);
  return within > 0 ? beyond / within : 0;
}

/// For the weights that the last `sets` of the eigenvectors span, each moved towards `best` so that
/// it sums to 1.
Matrix modified_block(const Matrix& vectors, int sets, const double* best) {
  const int k = vectors.cols;
  Matrix block(k + 1, k + 1);
  Point sums(k);
  for (int i = k - sets; i < k; ++i) {
    const double* vector = vectors.row(i);
    add_outer(block, 1, vector, vector, k);
    add_scaled(sums.data(), std::accumulate(vector, vector + k, 0.0), vector, k);
  }
  const double alpha = normalise(sums.data(), k) / std::sqrt(sets);
  for (double& sum : sums) sum *= std::sqrt(sets);
  add_outer(block, 1 - alpha, sums.data(), best, k);
  add_outer(block, 1 - alpha, best, sums.data(), k);
  add_outer(block, (1 - alpha) * (1 - alpha) * sets, best, best, k);
  for (int a = 0; a < k; ++a) block(a, k) = block(k, a) = -sums[a] - (1 - alpha) * sets * best[a];
  block(k, k) = sets;
  return block;
}

}  // namespace

Run tangent_cost(const Matrix& X, const NeighbourTable& neighbours, int components,
                 SparseMatrix& cost) {
  const int k = neighbours.distances.cols;
  BlockSum sum(neighbours, cost);
  Pace pace;
  for (int i = 0; i < X.rows; ++i) {
    const Matrix offsets = offsets_of(X, neighbours, i);
    const Eigenpairs axes = row_spectrum(shifted(offsets, column_means(offsets)));
    Matrix block(k, k, -1.0 / k);
    for (int a = 0; a < k; ++a) block(a, a) += 1;
    // An axis without extent could be the constant vector, which is taken out already.
    for (int axis = 0; axis < components && axes.values[axis] > 1e-14; ++axis)
      add_outer(block, -1, axes.vectors.row(axis), axes.vectors.row(axis), k);
    sum.add(i, block);
    if (pace.due(work_of(X, k))) co_yield Checkpoint{};
  }
}

Run modified_cost(const Matrix& X, const NeighbourTable& neighbours, int components,
                  SparseMatrix& cost) {
  const int k = neighbours.distances.cols;
  const int rank = std::min(k, X.cols);
  Matrix best;
  co_await rebuilding_weights(X, X, neighbours, kModifiedReg, best);
  std::vector<double> excesses(X.rows);
  Pace pace;
  for (int i = 0; i < X.rows; ++i) {
    const Eigenpairs spectrum = row_spectrum(offsets_of(X, neighbours, i));
    excesses[i] = excess(spectrum.values, std::min(components, rank), rank);
    if (pace.due(work_of(X, k))) co_yield Checkpoint{};
  }
  std::ranges::sort(excesses);
  const double median = (excesses[(X.rows - 1) / 2] + excesses[X.rows / 2]) / 2;

  BlockSum sum(neighbours, cost);
  for (int i = 0; i < X.rows; ++i) {
    const Eigenpairs spectrum = row_spectrum(offsets_of(X, neighbours, i));
    int kept = rank;
    while (kept > 1 && excess(spectrum.values, kept - 1, rank) < median) --kept;
    if (kept < k) sum.add(i, modified_block(spectrum.vectors, k - kept, best.row(i)));
    if (pace.due(work_of(X, k))) co_yield Checkpoint{};
  }
}

}  // namespace cp::inline reduce
