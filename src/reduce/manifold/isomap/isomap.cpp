#include "reduce/manifold/isomap/isomap.hpp"

#include <algorithm>

#include "core/parameter.hpp"
#include "reduce/manifold/embedding.hpp"
#include "reduce/manifold/isomap/geodesics.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline reduce {
namespace {

struct Bridge {
  double reduced = kInfinity;
  int from = 0;
  int to = 0;
};

/// Adds to `links` the shortest link from each piece to each earlier one.
Run join_pieces(const Matrix& X, const Metric& metric, const Pieces& pieces, SparseMatrix& links) {
  const Matrix points = metric.embed(take_rows(X, pieces.order));
  const PointColumns columns(points, metric);
  std::vector<std::vector<Neighbour>> added(X.rows);
  std::vector<double> reduced(X.rows);
  Pace pace;
  for (int piece = 1; piece < pieces.size(); ++piece) {
    std::vector<Bridge> bridges(piece);
    for (int i = pieces.starts[piece]; i < pieces.starts[piece + 1]; ++i) {
      columns.reduced_from(points.row(i), 0, pieces.starts[piece], reduced.data());
      for (int other = 0; other < piece; ++other) {
        for (int j = pieces.starts[other]; j < pieces.starts[other + 1]; ++j) {
          if (reduced[j] < bridges[other].reduced) bridges[other] = {reduced[j], i, j};
        }
      }
      pace.add(pieces.starts[piece], points.cols);
      if (pace.due()) co_yield Checkpoint{};
    }
    for (const auto [length, from, to] : bridges) {
      added[pieces.order[from]].push_back({metric.from_reduced(length), pieces.order[to]});
    }
  }

  SparseMatrix joined;
  for (int i = 0; i < X.rows; ++i) {
    for (int e = links.starts[i]; e < links.starts[i + 1]; ++e) {
      joined.append(links.columns[e], links.values[e]);
    }
    for (const auto [length, row] : added[i]) joined.append(row, length);
    joined.end_row();
  }
  links = std::move(joined);
}

Run connected_graph(const Matrix& X, const IsomapOptions& options, IsomapResult& result) {
  const NeighbourIndex index(X, options.metric);
  NeighbourTable table;
  co_await index.all_nearest(options.n_neighbors, table);
  SparseMatrix links = neighbour_matrix(table, table.distances);
  co_await add_transpose(links, 0.5, result.graph);
  Pieces pieces;
  co_await find_pieces(result.graph, pieces);
  result.pieces = pieces.size();
  if (pieces.size() == 1) co_return;
  co_await join_pieces(X, options.metric, pieces, links);
  co_await add_transpose(links, 0.5, result.graph);
}

}  // namespace

Run isomap(const Matrix& X, const IsomapOptions& options, IsomapResult& result) {
  co_await connected_graph(X, options, result);
  Matrix geodesics;
  co_await all_geodesics(result.graph, geodesics);
  co_await classical_scaling(geodesics, options.n_components, result.scaling);
  result.geodesics = std::make_shared<const Matrix>(std::move(geodesics));
}

Matrix isomap_transform(const NeighbourTable& neighbours, const Matrix& geodesics,
                        const ClassicalScaling& scaling) {
  Matrix places(neighbours.distances.rows, scaling.embedding.cols);
  std::vector<double> distances;
  for (int i = 0; i < places.rows; ++i) {
    distances.assign(geodesics.rows, kInfinity);
    for (int rank = 0; rank < neighbours.distances.cols; ++rank) {
      shorten_paths(distances.data(), neighbours.distances(i, rank),
                    geodesics.row(neighbours.row(i, rank)), geodesics.rows);
    }
    place_by_distances(scaling, distances.data(), places.row(i));
  }
  return places;
}

}  // namespace cp::inline reduce
