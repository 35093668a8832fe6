#include "reduce/manifold/umap/umap.hpp"

#include <algorithm>

#include "core/share_of_progress.hpp"
#include "reduce/manifold/umap/umap_layout.hpp"
#include "reduce/manifold/umap/umap_start.hpp"
#include "spatial/search/approximate_neighbours.hpp"

namespace cp::inline reduce {
namespace {

Run find_neighbours(const Matrix& points, const UmapOptions& options, RandomState& random,
                    UmapResult& result) {
  const int k = options.n_neighbors - 1;
  result.approximate = options.force_approximation_algorithm ||
                       is_worth_approximating(points.rows, points.cols, k, options.metric);
  if (result.approximate) {
    co_await approximate_neighbours(points, options.metric, k, random, result.neighbours,
                                    result.recall);
    co_return;
  }
  NeighbourIndex index;
  co_await index.build(points, options.metric);
  co_await index.all_nearest(k, result.neighbours);
}

/// The links that pull at least once. A very short descent still starts from the usual graph.
Run pulling_links(const SparseMatrix& graph, int n_epochs, SparseMatrix& kept) {
  constexpr int kShortDescent = 10;
  constexpr int kUsualEpochs = 200;
  const double heaviest = graph.values.empty() ? 0 : std::ranges::max(graph.values);
  const double least = heaviest / (n_epochs > kShortDescent ? n_epochs : kUsualEpochs);
  kept.columns.reserve(graph.columns.size());
  kept.values.reserve(graph.values.size());
  Pace pace;
  for (int i = 0; i < graph.size(); ++i) {
    for (int e = graph.starts[i]; e < graph.starts[i + 1]; ++e) {
      if (graph.values[e] >= least) kept.append(graph.columns[e], graph.values[e]);
    }
    kept.end_row();
    if (pace.due(10.0 * (graph.starts[i + 1] - graph.starts[i]))) co_yield Checkpoint{};
  }
}

Run choose_start(const SparseMatrix& links, const Matrix& X, const UmapOptions& options,
                 RandomState& random, UmapResult& result) {
  using Start = UmapOptions::Start;
  Pieces pieces;
  co_await find_pieces(links, pieces);
  result.pieces = pieces.size();
  Matrix& start = result.embedding;
  start = Matrix(X.rows, options.n_components);
  random_start(random, start);
  if (options.start == Start::given) start = options.given_start;
  if (options.start == Start::pca) co_await principal_start(X, 1, random, start);
  if (options.start == Start::spectral)
    co_await spectral_start(links, pieces, X, options.metric, random, start);
  stretch_start(random, start);
}

}  // namespace

Run umap(const Matrix& points, const Matrix& X, const UmapOptions& options, RandomState& random,
         UmapResult& result) {
  // The share of the time that the search takes grows with the columns.
  const double searched = 0.7 * X.cols / (X.cols + 50);
  const double started = searched + 0.2 * (1 - searched);
  result = {};
  co_await as_share(0, searched, find_neighbours(points, options, random, result));
  co_await fuzzy_graph(result.neighbours, options.graph, result.graph);
  if (options.watched) {
    result.film = Film(X.rows, options.descent.n_epochs);
  } else {
    result.neighbours = {};
  }
  SparseMatrix links;
  co_await pulling_links(result.graph.weights, options.descent.n_epochs, links);
  co_await as_share(searched, started, choose_start(links, X, options, random, result));
  co_await as_share(started, 1,
                    lay_out(links, options.descent, random, result.embedding, result.film));
}

}  // namespace cp::inline reduce
