#include "cluster/graph/spectral.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/graph/spectral_rotation.hpp"
#include "linalg/eigen/smallest_eigenpairs.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline cluster {
namespace {

/// The eigenvectors of eigenvalue 0, for at most `most` pieces.
Matrix null_vectors(const Laplacian& laplacian, const Pieces& pieces, int most) {
  std::vector<int> sizes(pieces.size());
  for (int p = 0; p < pieces.size(); ++p) sizes[p] = pieces.starts[p + 1] - pieces.starts[p];
  Matrix vectors(0, laplacian.matrix.size());
  while (vectors.rows < most) {
    const int p = std::max_element(sizes.begin(), sizes.end()) - sizes.begin();
    if (std::exchange(sizes[p], 0) < 2) break;
    std::vector<double> vector(vectors.cols);
    for (int place = pieces.starts[p]; place < pieces.starts[p + 1]; ++place) {
      vector[pieces.order[place]] = std::sqrt(laplacian.degrees[pieces.order[place]]);
    }
    normalise(vector.data(), vectors.cols);
    vectors.append_row(vector.data());
  }
  return vectors;
}

/// An outlier's entry is smaller than the solver's error, which dividing by the root of its degree
/// would magnify. So it is derived from its neighbours' entries, by the eigenvalue equation.
void refine_outliers(const Laplacian& laplacian, double eigenvalue, double* vector) {
  constexpr int kSweeps = 4;
  if (eigenvalue > 0.9) return;
  const SparseMatrix& L = laplacian.matrix;
  const double faint = 1e-8 * *std::max_element(laplacian.degrees.begin(), laplacian.degrees.end());
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (int i = 0; i < L.size(); ++i) {
      if (laplacian.degrees[i] > faint) continue;
      double pull = 0;
      for (int e = L.starts[i]; e < L.starts[i + 1]; ++e) {
        if (L.columns[e] != i) pull -= L.values[e] * vector[L.columns[e]];
      }
      vector[i] = pull / (1 - eigenvalue);
    }
  }
}

Run embed(const AffinityGraph& graph, int components, SpectralResult& result) {
  Laplacian laplacian;
  co_await normalised_laplacian(graph, laplacian);
  Pieces pieces;
  co_await find_pieces(laplacian.matrix, pieces);
  result.pieces = pieces.size();
  result.unlinked_rows = std::count(laplacian.degrees.begin(), laplacian.degrees.end(), 0.0);

  Matrix vectors = null_vectors(laplacian, pieces, components);
  result.eigenvalues.assign(vectors.rows, 0);
  if (vectors.rows < components) {
    const LanczosOptions options{.count = components - vectors.rows, .excluded = vectors};
    LanczosResult found;
    co_await smallest_eigenpairs(laplacian.matrix, pieces.order, kSpectralFactorBytes, options,
                                 found);
    result.converged = found.converged;
    for (int i = 0; i < options.count; ++i) {
      refine_outliers(laplacian, found.pairs.values[i], found.pairs.vectors.row(i));
      result.eigenvalues.push_back(std::max(found.pairs.values[i], 0.0));
      vectors.append_row(found.pairs.vectors.row(i));
    }
  }

  Matrix embedding(graph.size(), components);
  for (int i = 0; i < embedding.rows; ++i) {
    const double root = laplacian.degrees[i] > 0 ? std::sqrt(laplacian.degrees[i]) : 1;
    for (int j = 0; j < components; ++j) embedding(i, j) = vectors(j, i) / root;
  }
  result.embedding = std::make_shared<const Matrix>(std::move(embedding));
}

Matrix centres_of(const Matrix& embedding, const std::vector<int>& labels) {
  std::vector<int> sizes(embedding.cols);
  for (const int label : labels) ++sizes[label];
  Matrix centres(embedding.cols, embedding.cols);
  for (int i = 0; i < embedding.rows; ++i)
    add_scaled(centres.row(labels[i]), 1.0 / sizes[labels[i]], embedding.row(i), embedding.cols);
  return centres;
}

}  // namespace

Run spectral_clustering(const AffinityGraph& graph, const SpectralOptions& options,
                        RandomState& random, SpectralResult& result) {
  co_await embed(graph, options.n_components, result);
  // scikit-learn draws its solver's start vector first, and k-means takes the stream from there.
  for (int i = 0; i < graph.size(); ++i) random.random_sample();
  const Matrix& embedding = *result.embedding;
  if (options.labelling == SpectralOptions::Labelling::kmeans) {
    co_await kmeans(embedding, options.kmeans, random, result.clusters);
    co_return;
  }
  if (options.labelling == SpectralOptions::Labelling::discretize) {
    co_await discretised_labels(embedding, random, result.clusters.labels);
  } else {
    co_await pivoted_labels(embedding, result.clusters.labels);
  }
  result.clusters.centres = centres_of(embedding, result.clusters.labels);
}

}  // namespace cp::inline cluster
