#include "cluster/graph/spectral_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/pace.hpp"
#include "linalg/dense.hpp"
#include "linalg/vector_math.hpp"
#include "linalg/vectors.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline cluster {
namespace {

/// Lighter links count as none, so that the embedding's squares stay finite.
constexpr double kLeastWeight = 1e-150;
/// A link below this share of a degree is lost to rounding in it.
constexpr double kLeastShare = 1e-15;

/// Fills row i up to the diagonal, and its mirror image.
void fill_rbf_row(const Matrix& X, double gamma, int i, Matrix& weights) {
  for (int j = 0; j <= i; j += 2) {
    const int next = std::min(j + 1, i);
    const simd::Pair squared{squared_distance(X.row(i), X.row(j), X.cols),
                             squared_distance(X.row(i), X.row(next), X.cols)};
    const simd::Pair pair = simd::exp(-gamma * squared);
    weights(i, j) = weights(j, i) = pair[0];
    weights(i, next) = weights(next, i) = pair[1];
  }
}

double degree_of(const AffinityGraph& graph, int i) {
  const auto [columns, weights] = graph.links(i);
  double degree = 0;
  for (int e = 0; e < count(columns); ++e) {
    if (columns[e] != i && weights[e] >= kLeastWeight) degree += weights[e];
  }
  return degree;
}

bool matters(double weight, double degree, double other_degree) {
  return weight >= kLeastWeight && weight >= kLeastShare * std::min(degree, other_degree);
}

int laplacian_row_size(const AffinityGraph& graph, const std::vector<double>& degrees, int i) {
  const auto [columns, weights] = graph.links(i);
  int size = 0;
  for (int e = 0; e < count(columns); ++e) {
    size += columns[e] == i || matters(weights[e], degrees[i], degrees[columns[e]]) ? 1 : 0;
  }
  return size;
}

void fill_laplacian_row(const AffinityGraph& graph, const std::vector<double>& scales, int i,
                        Laplacian& laplacian) {
  const auto [columns, weights] = graph.links(i);
  SparseMatrix& matrix = laplacian.matrix;
  matrix.columns.resize(matrix.starts[i + 1]);
  matrix.values.resize(matrix.starts[i + 1]);
  for (int e = 0, to = matrix.starts[i]; e < count(columns); ++e) {
    const int j = columns[e];
    if (j != i && !matters(weights[e], laplacian.degrees[i], laplacian.degrees[j])) continue;
    matrix.columns[to] = j;
    matrix.values[to++] = j == i ? 1 : -weights[e] * (scales[i] * scales[j]);
  }
}

}  // namespace

AffinityGraph::Links AffinityGraph::links(int row) const {
  if (dense) return {sparse.columns, dense->row(row)};
  const int begin = sparse.starts[row];
  return {std::span(sparse.columns).subspan(begin, sparse.starts[row + 1] - begin),
          sparse.values.data() + begin};
}

double AffinityKernel::between(const double* a, const double* b, int columns) const {
  if (kind == Kind::laplacian || kind == Kind::chi2) {
    double total = 0;
    for (int j = 0; j < columns; ++j) {
      const double gap = std::abs(a[j] - b[j]);
      total += kind == Kind::laplacian || gap == 0 ? gap : gap * gap / (a[j] + b[j]);
    }
    return std::exp(-gamma * total);
  }
  const double product = dot(a, b, columns);
  if (kind == Kind::polynomial) return std::pow(gamma * product + coef0, degree);
  if (kind == Kind::sigmoid) return std::tanh(gamma * product + coef0);
  if (kind == Kind::linear || product == 0) return product;
  return product / std::sqrt(dot(a, a, columns)) / std::sqrt(dot(b, b, columns));
}

AffinityGraph dense_graph(Matrix weights) {
  AffinityGraph graph{.dense = std::make_shared<const Matrix>(std::move(weights))};
  graph.sparse.columns.resize(graph.size());
  std::iota(graph.sparse.columns.begin(), graph.sparse.columns.end(), 0);
  return graph;
}

Run kernel_weights(const Matrix& X, AffinityKernel kernel, Matrix& weights) {
  co_await make_zeros(X.rows, X.rows, weights);
  Pace pace;
  for (int i = 0; i < X.rows; ++i) {
    for (int j = 0; j <= i; ++j)
      weights(i, j) = weights(j, i) = kernel.between(X.row(i), X.row(j), X.cols);
    if (pace.due(i * (2.0 * X.cols + 30))) co_yield Checkpoint{};
  }
}

Run rbf_graph(const Matrix& X, double gamma, AffinityGraph& graph) {
  Matrix weights;
  co_await make_zeros(X.rows, X.rows, weights);
  Pace pace;
  for (int i = 0; i < X.rows; ++i) {
    fill_rbf_row(X, gamma, i, weights);
    if (pace.due(X.rows * (X.cols + 10.0))) co_yield Checkpoint{};
  }
  graph = dense_graph(std::move(weights));
}

Run neighbour_graph(const Matrix& X, int neighbours, AffinityGraph& graph, Metric metric) {
  const int others = neighbours - 1;
  NeighbourTable table;
  if (others > 0) {
    const NeighbourIndex index(X, metric);
    co_await index.all_nearest(others, table);
  }
  const auto chosen = [&](int i, int rank) { return rank < others ? table.row(i, rank) : i; };

  // Each choice is listed at both its ends. Listing those lists again, row by row, sorts them.
  Pace pace;
  std::vector<int> starts(X.rows + 1, neighbours + 1);
  starts[0] = 0;
  for (const int j : table.rows) ++starts[j + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<int> unsorted(starts.back());
  std::vector<int> next = starts;
  for (int i = 0; i < X.rows; ++i) {
    for (int rank = 0; rank < neighbours; ++rank) {
      const int j = chosen(i, rank);
      unsorted[next[i]++] = j;
      unsorted[next[j]++] = i;
    }
    if (pace.due(20.0 * neighbours)) co_yield Checkpoint{};
  }
  std::vector<int> sorted(starts.back());
  next = starts;
  for (int i = 0; i < X.rows; ++i) {
    for (int e = starts[i]; e < starts[i + 1]; ++e) sorted[next[unsorted[e]]++] = i;
    if (pace.due(20.0 * neighbours)) co_yield Checkpoint{};
  }

  graph = {};
  graph.sparse.columns.reserve(sorted.size());
  graph.sparse.values.reserve(sorted.size());
  for (int i = 0; i < X.rows; ++i) {
    for (int e = starts[i]; e < starts[i + 1]; ++e) {
      if (e > starts[i] && sorted[e] == sorted[e - 1]) {
        graph.sparse.values.back() = 1;
      } else {
        graph.sparse.append(sorted[e], 0.5);
      }
    }
    graph.sparse.end_row();
    if (pace.due(20.0 * neighbours)) co_yield Checkpoint{};
  }
}

Run normalised_laplacian(const AffinityGraph& graph, Laplacian& laplacian) {
  const int n = graph.size();
  laplacian = {.degrees = std::vector<double>(n)};
  SparseMatrix& matrix = laplacian.matrix;
  std::vector<double> scales(n);
  Pace pace;
  const auto due = [&](int i) { return pace.due(4.0 * count(graph.links(i).columns)); };
  for (int i = 0; i < n; ++i) {
    laplacian.degrees[i] = degree_of(graph, i);
    scales[i] = 1 / std::sqrt(laplacian.degrees[i]);
    if (due(i)) co_yield Checkpoint{};
  }
  for (int i = 0; i < n; ++i) {
    matrix.starts.push_back(matrix.starts.back() + laplacian_row_size(graph, laplacian.degrees, i));
    if (due(i)) co_yield Checkpoint{};
  }
  matrix.columns.reserve(matrix.starts.back());
  matrix.values.reserve(matrix.starts.back());
  for (int i = 0; i < n; ++i) {
    fill_laplacian_row(graph, scales, i, laplacian);
    if (due(i)) co_yield Checkpoint{};
  }
}

}  // namespace cp::inline cluster
