#pragma once

#include <cstdint>
#include <memory>

#include "core/story.hpp"
#include "reduce/manifold/embedding.hpp"
#include "reduce/manifold/umap/umap_forces.hpp"
#include "reduce/manifold/umap/umap_graph.hpp"

// UMAP (McInnes, Healy and Melville 2018): a weighted graph of neighbours, laid out by stochastic
// gradient descent. An epoch is O(n log n_neighbors). Neighbours are exact, with the lower of
// equally distant rows first, unless the table is so large that they must be approximate. The graph
// is umap-learn's. The picture is as good but not the same, because the random numbers differ.
namespace cp::inline reduce {

struct UmapOptions {
  enum class Start : std::uint8_t { spectral, pca, random, given };

  /// With the point itself. From 2 to the number of rows.
  int n_neighbors = 15;
  int n_components = 2;
  Metric metric;
  bool force_approximation_algorithm = false;
  GraphOptions graph;
  Start start = Start::spectral;
  Matrix given_start;
  DescentOptions descent;
  bool watched = false;
};

struct UmapResult {
  Matrix embedding;
  FuzzyGraph graph;
  /// Of the graph without the links that are too light ever to pull.
  int pieces = 0;
  bool approximate = false;
  /// The share of the true neighbours that were found.
  double recall = 1;
  /// Kept when watched.
  NeighbourTable neighbours;
  Film film;
};

/// `points` are what the metric measures, and `X` the rows as they were given. They differ only for
/// a table of distances.
Run umap(const Matrix& points, const Matrix& X, const UmapOptions& options, RandomState& random,
         UmapResult& result);

/// Places new points among those of `embedding`, which stay where they are. Each starts at the
/// weighted mean of its `neighbours`, and descends alone, so the other new points do not matter.
/// One that coincides with a fitted point gets its place.
Matrix umap_transform(const NeighbourTable& neighbours, const Matrix& embedding,
                      const UmapOptions& options, std::uint32_t seed);

std::unique_ptr<Story> umap_story(std::shared_ptr<const Matrix> X, const UmapOptions& options,
                                  const UmapResult& result);

}  // namespace cp::inline reduce
