#include "spatial/spanning_tree.hpp"

#include <utility>

#include "spatial/spanning_link.hpp"

namespace cp {
namespace {

using spanning::Link;

// Plucks leaves other than row 0 until none is left. A row keeps the exclusive or of its edges'
// numbers, which for a leaf is its one edge.
void point_away_from_first_row(std::vector<Edge>& edges) {
  const int rows = count(edges) + 1;
  std::vector<int> degrees(rows);
  std::vector<int> touching(rows);
  for (int i = 0; i < count(edges); ++i) {
    for (const int row : {edges[i].from, edges[i].to}) {
      ++degrees[row];
      touching[row] ^= i;
    }
  }
  for (int row = 1; row < rows; ++row) {
    for (int leaf = row; leaf != 0 && degrees[leaf] == 1;) {
      Edge& edge = edges[touching[leaf]];
      if (edge.to != leaf) std::swap(edge.from, edge.to);
      degrees[leaf] = 0;
      --degrees[edge.from];
      touching[edge.from] ^= touching[leaf];
      leaf = edge.from;
    }
  }
}

}  // namespace

Run minimum_spanning_tree(const Matrix& X, Metric metric, std::span<const double> core_distances,
                          std::vector<Edge>& edges) {
  const Matrix points = metric.embed(X);
  std::vector<double> cores(core_distances.begin(), core_distances.end());
  cores.resize(X.rows);

  std::vector<Link> links;
  links.reserve(X.rows);
  co_await spanning::boruvka(points, metric, cores, links);
  if (count(links) < X.rows - 1) co_await spanning::prim(points, metric, cores, links);

  std::sort(links.begin(), links.end());
  edges.clear();
  edges.reserve(links.size());
  for (const Link& link : links) edges.push_back({link.low_row, link.high_row, link.weight});
  point_away_from_first_row(edges);
}

}  // namespace cp
