#include "spatial/search/neighbour_graph.hpp"

#include <utility>

#include "core/message.hpp"
#include "core/parameter.hpp"
#include "core/rows_between.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline spatial {
namespace {

/// The links between them grow with the square of this.
constexpr int kMostPieces = 4000;
/// A larger piece repays a tree.
constexpr int kMostScannedPerColumn = 200;
constexpr int kProbes = 256;
constexpr int kTrialStride = 16;

void require_few_links(double links, int most) {
  if (links > most) throw Error(Error::kTooLarge, {"neighbours.error.answer", {{"limit", most}}});
}

/// From some evenly spaced queries.
double estimate_links(const NeighbourIndex& index, const Matrix& queries, double radius) {
  const int stride = queries.rows / kProbes + 1;
  double links = 0;
  for (int i = 0; i < queries.rows; i += stride)
    links += index.count_within(queries.row(i), radius);
  return links * stride;
}

// Whether a few searches of the tree take longer than screening would.
bool tree_is_slower(const NeighbourIndex& index, const Matrix& queries, double radius) {
  const Matrix& points = index.tree().points();
  if (!can_screen(index.metric(), points.cols) || queries.rows < kProbes) return false;
  const Radius ball(index.metric(), radius, points.cols);
  TreeTrial trial(points);
  for (int i = 0; i < queries.rows && !trial.is_lost(); i += kTrialStride) {
    const Matrix place = index.metric().embed(rows_between(queries, i, i + 1));
    index.visit_within(place.row(0), ball, [](int, int) { return true; }, trial.debt);
  }
  return trial.is_lost();
}

Run screened_radius_graph(const NeighbourIndex& index, const Matrix& queries, bool are_indexed,
                          double radius, int most_links, SparseMatrix& graph) {
  const Matrix& points = index.tree().points();
  const std::vector<int>& order = index.tree().order();
  const Metric& metric = index.metric();
  const Radius ball(metric, radius, points.cols);
  const Matrix others = are_indexed ? Matrix(0, points.cols) : metric.embed(queries);
  const Screen screen(points);
  const Screen other_screen(others, screen.origin());
  const std::vector<double> reaches(queries.rows, std::sqrt(ball.outer()));
  std::vector<std::vector<Neighbour>> found(queries.rows);
  double links = 0;
  const auto confirm = [&](const ClosePairs& pairs) {
    for (int i = 0; i < count(pairs.points); ++i) {
      const int query = pairs.queries[i];
      const int place = pairs.points[i];
      const double* x = (are_indexed ? points : others).row(query);
      const double reduced = squared_distance(x, points.row(place), points.cols);
      if (reduced > ball.inner() && !ball.holds(x, points.row(place), points.cols)) continue;
      const double distance = metric.from_reduced(reduced);
      found[are_indexed ? order[query] : query].push_back({distance, order[place]});
      if (are_indexed) found[order[place]].push_back({distance, order[query]});
      require_few_links(links += are_indexed ? 2 : 1, most_links);
    }
  };
  co_await find_close_pairs(are_indexed ? screen : other_screen, screen, reaches, confirm);
  Pace pace;
  for (std::vector<Neighbour>& near : found) {
    std::sort(near.begin(), near.end());
    for (const auto [distance, row] : near) graph.append(row, distance);
    graph.end_row();
    if (pace.due(50.0 * count(near))) co_yield Checkpoint{};
    near = std::vector<Neighbour>();
  }
}

/// Between places in the order of the pieces.
struct Bridge {
  double length = kInfinity;
  int from = 0;
  int to = 0;
};

/// The shortest link from a piece to each earlier one, by measuring all pairs.
Run scan_bridges(const Matrix& points, const PointColumns& columns, const Pieces& pieces, int piece,
                 std::vector<Bridge>& bridges) {
  std::vector<double> lengths(pieces.starts[piece]);
  Pace pace;
  for (int i = pieces.starts[piece]; i < pieces.starts[piece + 1]; ++i) {
    columns.distances_from(points.row(i), 0, count(lengths), lengths.data());
    for (int other = 0; other < piece; ++other) {
      for (int j = pieces.starts[other]; j < pieces.starts[other + 1]; ++j) {
        if (lengths[j] < bridges[other].length) bridges[other] = {lengths[j], i, j};
      }
    }
    pace.add(count(lengths), points.cols);
    if (pace.due()) co_yield Checkpoint{};
  }
}

/// The same through a tree over the piece. `rows` are not embedded.
Run search_bridges(const Matrix& rows, const Metric& metric, const Pieces& pieces, int piece,
                   std::vector<Bridge>& bridges) {
  const int first = pieces.starts[piece];
  const Matrix own = rows_between(rows, first, pieces.starts[piece + 1]);
  const Matrix earlier = rows_between(rows, 0, first);
  NeighbourIndex index;
  co_await index.build(own, metric);
  NeighbourTable nearest;
  co_await index.nearest_to_each(earlier, 1, nearest);
  for (int other = 0; other < piece; ++other) {
    for (int j = pieces.starts[other]; j < pieces.starts[other + 1]; ++j) {
      if (nearest.distances(j, 0) < bridges[other].length)
        bridges[other] = {nearest.distances(j, 0), first + nearest.row(j, 0), j};
    }
  }
}

/// Adds to `links` the shortest link from each piece to each earlier one.
Run join_pieces(const Matrix& X, const Metric& metric, const Pieces& pieces, SparseMatrix& links) {
  const Matrix rows = take_rows(X, pieces.order);
  const Matrix points = metric.embed(rows);
  const PointColumns columns(points, metric);
  std::vector<std::vector<Neighbour>> added(X.rows);
  for (int piece = 1; piece < pieces.size(); ++piece) {
    std::vector<Bridge> bridges(piece);
    const int size = pieces.starts[piece + 1] - pieces.starts[piece];
    if (metric.p() > 0 && size > kMostScannedPerColumn * X.cols) {
      co_await search_bridges(rows, metric, pieces, piece, bridges);
    } else {
      co_await scan_bridges(points, columns, pieces, piece, bridges);
    }
    for (const auto [length, from, to] : bridges)
      added[pieces.order[from]].push_back({length, pieces.order[to]});
    co_yield Checkpoint{};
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

}  // namespace

SparseMatrix neighbour_matrix(const NeighbourTable& table, const Matrix& values) {
  SparseMatrix matrix{.columns = table.rows, .values = values.data};
  for (int i = 1; i <= values.rows; ++i) matrix.starts.push_back(i * values.cols);
  return matrix;
}

Run radius_graph(const NeighbourIndex& index, const Matrix& queries, bool are_indexed,
                 double radius, int most_links, SparseMatrix& graph) {
  graph = {};
  Pace pace;
  const bool may_overflow = 1.0 * queries.rows * index.tree().points().rows > most_links;
  if (may_overflow && estimate_links(index, queries, radius) > most_links / 8.0) {
    double links = 0;
    for (int i = 0; i < queries.rows; ++i) {
      const int found = index.count_within(queries.row(i), radius);
      links += found - (are_indexed ? 1 : 0);
      require_few_links(links, most_links);
      if (pace.due(100.0 + found)) co_yield Checkpoint{};
    }
    graph.columns.reserve(static_cast<int>(links));
    graph.values.reserve(static_cast<int>(links));
  } else if (tree_is_slower(index, queries, radius)) {
    co_await screened_radius_graph(index, queries, are_indexed, radius, most_links, graph);
    co_return;
  }
  for (int i = 0; i < queries.rows; ++i) {
    const std::vector<Neighbour> found = index.within(queries.row(i), radius);
    for (const auto [distance, row] : found) {
      if (!are_indexed || row != i) graph.append(row, distance);
    }
    graph.end_row();
    require_few_links(count(graph.columns), most_links);
    if (pace.due((100.0 + count(found)) * (queries.cols + 30))) co_yield Checkpoint{};
  }
}

Run connect_graph(const Matrix& X, const Metric& metric, SparseMatrix& links, int& pieces) {
  SparseMatrix both_ways;
  co_await add_transpose(links, 0.5, both_ways);
  Pieces found;
  co_await find_pieces(both_ways, found);
  pieces = found.size();
  if (pieces > kMostPieces) {
    throw Error(Error::kTooLarge,
                {"neighbours.error.pieces", {{"pieces", pieces}, {"limit", kMostPieces}}});
  }
  if (pieces > 1) {
    co_await join_pieces(X, metric, found, links);
    co_await add_transpose(links, 0.5, both_ways);
  }
  links = std::move(both_ways);
}

}  // namespace cp::inline spatial
