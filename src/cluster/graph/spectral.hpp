#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cluster/centroid/kmeans/kmeans.hpp"
#include "cluster/graph/spectral_graph.hpp"
#include "core/message.hpp"

// Spectral clustering by normalised cuts (Shi and Malik 2000; von Luxburg 2007): k-means on the
// first eigenvectors of the graph's Laplacian. O(n²) memory for a dense graph, O(n) for neighbours.
// Each connected piece has an eigenvector of eigenvalue 0. If there are more pieces than
// eigenvectors, the largest pieces get them, and of equals the one with the lowest row;
// scikit-learn takes an arbitrary mixture. As there, a row without links has eigenvalue 1.
namespace cp::inline cluster {

/// What the eigensolver may spend on a factorisation.
inline constexpr double kSpectralFactorBytes = 4e8;

struct SpectralOptions {
  /// Eigenvectors, at most the number of rows.
  int n_components = 8;
  /// The last two are those of spectral_rotation.hpp.
  enum class Labelling : std::uint8_t { kmeans, discretize, cluster_qr };
  Labelling labelling = Labelling::kmeans;
  KMeansOptions kmeans;
};

struct SpectralResult {
  /// A column an eigenvector, divided by the roots of the degrees.
  std::shared_ptr<const Matrix> embedding;
  /// Ascending.
  std::vector<double> eigenvalues;
  bool converged = true;
  /// Of the graph, counting the rows without links.
  int pieces = 0;
  int unlinked_rows = 0;
  /// Without k-means, it has only labels and centres.
  KMeansResult clusters;
};

Run spectral_clustering(const AffinityGraph& graph, const SpectralOptions& options,
                        RandomState& random, SpectralResult& result);

/// The steps of a run whose k-means was watched. `building` says how the graph was made.
std::unique_ptr<Story> spectral_story(std::shared_ptr<const Matrix> X, const AffinityGraph& graph,
                                      Message building, const SpectralOptions& options,
                                      SpectralResult result);

}  // namespace cp::inline cluster
