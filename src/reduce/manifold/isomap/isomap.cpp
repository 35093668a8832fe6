#include "reduce/manifold/isomap/isomap.hpp"

#include "core/parameter.hpp"
#include "reduce/manifold/isomap/geodesics.hpp"
#include "spatial/search/neighbour_graph.hpp"

namespace cp::inline reduce {
namespace {

// A link takes some 100 bytes while the graph is made symmetric.
constexpr int kMostRadiusLinks = 5'000'000;

Run link_neighbours(const Matrix& X, const IsomapOptions& options, SparseMatrix& links) {
  const NeighbourIndex index(X, options.metric);
  if (options.radius) {
    const Matrix& queries = options.metric.is_precomputed() ? *options.metric.table() : X;
    co_await radius_graph(index, queries, true, *options.radius, kMostRadiusLinks, links);
    co_return;
  }
  NeighbourTable table;
  co_await index.all_nearest(options.n_neighbors, table);
  links = neighbour_matrix(table, table.distances);
}

}  // namespace

Run isomap(const Matrix& X, const IsomapOptions& options, IsomapResult& result) {
  co_await link_neighbours(X, options, result.graph);
  co_await connect_graph(X, options.metric, result.graph, result.pieces);
  Matrix geodesics;
  co_await all_geodesics(result.graph, geodesics);
  co_await classical_scaling(geodesics, options.n_components, result.scaling);
  result.geodesics = std::make_shared<const Matrix>(std::move(geodesics));
}

Matrix isomap_transform(const SparseMatrix& links, const Matrix& geodesics,
                        const ClassicalScaling& scaling) {
  Matrix places(links.size(), scaling.embedding.cols);
  std::vector<double> distances;
  for (int i = 0; i < places.rows; ++i) {
    distances.assign(geodesics.rows, kInfinity);
    for (int e = links.starts[i]; e < links.starts[i + 1]; ++e) {
      shorten_paths(distances.data(), links.values[e], geodesics.row(links.columns[e]),
                    geodesics.rows);
    }
    place_by_distances(scaling, distances.data(), places.row(i));
  }
  return places;
}

}  // namespace cp::inline reduce
