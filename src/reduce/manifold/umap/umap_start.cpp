#include "reduce/manifold/umap/umap_start.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "linalg/eigen/lanczos.hpp"
#include "linalg/vectors.hpp"
#include "reduce/manifold/embedding.hpp"

namespace cp::inline reduce {
namespace {

constexpr double kSide = 10;
constexpr double kJitter = 1e-4;
/// A start needs no more. The tolerance is umap-learn's.
constexpr double kTolerance = 1e-4;
constexpr double kMostProducts = 600;
/// As a share of the room that all pieces have.
constexpr double kLeastRadius = 0.01;

std::span<const int> rows_of(const Pieces& pieces, int piece) {
  const int first = pieces.starts[piece];
  return std::span(pieces.order).subspan(first, pieces.starts[piece + 1] - first);
}

void scale_to_unit_box(Matrix& places) {
  double furthest = 0;
  for (const double x : places.data) furthest = std::max(furthest, std::abs(x));
  for (double& x : places.data) x = furthest > 0 ? x / furthest : 0;
}

/// I + D^(-1/2) W D^(-1/2) for one piece, whose largest eigenvectors are the Laplacian's smallest.
/// `position` gives each row's place in its piece, and `roots` the square root of its degree.
Run normalised_piece(const SparseMatrix& graph, std::span<const int> rows,
                     const std::vector<int>& position, const Point& roots, SparseMatrix& piece) {
  Pace pace;
  for (const int row : rows) {
    piece.append(position[row], 1);
    for (int e = graph.starts[row]; e < graph.starts[row + 1]; ++e) {
      const int other = graph.columns[e];
      piece.append(position[other], graph.values[e] / (roots[row] * roots[other]));
    }
    piece.end_row();
    if (pace.due(20.0 * (graph.starts[row + 1] - graph.starts[row]))) co_yield Checkpoint{};
  }
}

/// Leaves out the first eigenvector, which holds only the `roots` of the degrees.
Run eigenmap(const SparseMatrix& piece, Point roots, Matrix& places) {
  const int n = piece.size();
  normalise(roots.data(), n);
  const SymmetricOperator product{n, [&](const double* x, double* y) { piece.multiply(x, y); },
                                  2.0 * count(piece.values)};
  const LanczosOptions options{.count = places.cols,
                               .excluded = Matrix(1, n, std::move(roots)),
                               .tolerance = kTolerance,
                               .max_products = kMostProducts};
  LanczosResult found;
  co_await largest_eigenpairs(product, options, found);
  fix_signs(found.pairs.vectors);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < places.cols; ++j) places(i, j) = found.pairs.vectors(j, i);
  }
}

/// Relative to the first row where only differences count, so that an offset changes no bit.
Run mean_rows(const Matrix& X, const Metric& metric, const Pieces& pieces, Matrix& means) {
  const Point origin = metric.is_angular() ? Point(X.cols) : X.point(0);
  means = Matrix(pieces.size(), X.cols);
  Point difference(X.cols);
  Pace pace;
  for (int piece = 0; piece < pieces.size(); ++piece) {
    const std::span<const int> rows = rows_of(pieces, piece);
    for (const int row : rows) {
      subtract(X.row(row), origin.data(), difference.data(), X.cols);
      add_scaled(means.row(piece), 1.0 / count(rows), difference.data(), X.cols);
      if (pace.due(2.0 * X.cols)) co_yield Checkpoint{};
    }
  }
  means = metric.embed(std::move(means));
}

/// Each piece's centre, and as its radius half the way to the nearest other.
Run place_pieces(const Matrix& X, const Metric& metric, const Pieces& pieces, RandomState& random,
                 Matrix& centres, Point& radii) {
  radii.assign(pieces.size(), 1);
  if (pieces.size() == 1) co_return;
  Matrix means;
  co_await mean_rows(X, metric, pieces, means);
  co_await principal_start(means, 1, random, centres);
  scale_to_unit_box(centres);
  // Rings around one centre have the same mean, and must still lie apart.
  for (double& x : centres.data) x += random.uniform(-kLeastRadius, kLeastRadius);
  NeighbourIndex index;
  co_await index.build(centres);
  NeighbourTable nearest;
  co_await index.all_nearest(1, nearest);
  for (int piece = 0; piece < pieces.size(); ++piece)
    radii[piece] = std::max(nearest.distances(piece, 0) / 2, kLeastRadius);
}

}  // namespace

Run spectral_start(const SparseMatrix& graph, const Pieces& pieces, const Matrix& X,
                   const Metric& metric, RandomState& random, Matrix& start) {
  Matrix centres(pieces.size(), start.cols);
  Point radii;
  co_await place_pieces(X, metric, pieces, random, centres, radii);

  std::vector<int> position(graph.size());
  Point roots(graph.size());
  for (int piece = 0; piece < pieces.size(); ++piece) {
    const std::span<const int> rows = rows_of(pieces, piece);
    Point own_roots(rows.size());
    for (int i = 0; i < count(rows); ++i) {
      const double* const weights = graph.values.data();
      const int row = rows[i];
      position[row] = i;
      own_roots[i] = roots[row] = std::sqrt(
          std::accumulate(weights + graph.starts[row], weights + graph.starts[row + 1], 0.0));
    }
    Matrix places(count(rows), start.cols);
    if (places.rows > places.cols + 1) {
      SparseMatrix normalised;
      co_await normalised_piece(graph, rows, position, roots, normalised);
      co_await eigenmap(normalised, std::move(own_roots), places);
    } else {
      random_start(random, places);
    }
    scale_to_unit_box(places);
    for (int i = 0; i < places.rows; ++i) {
      for (int j = 0; j < places.cols; ++j)
        start(rows[i], j) = centres(piece, j) + radii[piece] * places(i, j);
    }
    co_yield Checkpoint{1.0 * pieces.starts[piece + 1] / graph.size()};
  }
}

void random_start(RandomState& random, Matrix& start) {
  for (double& x : start.data) x = random.uniform(-1, 1);
}

void stretch_start(RandomState& random, Matrix& start) {
  const auto [low, high] = bounds_of(start);
  for (int i = 0; i < start.rows; ++i) {
    for (int j = 0; j < start.cols; ++j) {
      const double share = high[j] > low[j] ? (start(i, j) - low[j]) / (high[j] - low[j]) : 0;
      start(i, j) = kSide * share + random.normal(0, kJitter);
    }
  }
}

}  // namespace cp::inline reduce
