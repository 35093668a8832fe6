#include "spatial/spanning/spanning_tree.hpp"

#include <utility>

#include "spatial/paced_sort.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/spanning/spanning_link.hpp"

namespace cp::inline spatial {
namespace {

using spanning::Link;

// Plucks leaves other than row 0 until none is left. A row keeps the exclusive or of its edges'
// numbers, which for a leaf is its one edge.
Run point_away_from_first_row(std::vector<Edge>& edges) {
  const int rows = count(edges) + 1;
  std::vector<int> degrees(rows);
  std::vector<int> touching(rows);
  for (int i = 0; i < count(edges); ++i) {
    for (const int row : {edges[i].from, edges[i].to}) {
      ++degrees[row];
      touching[row] ^= i;
    }
    if (i % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
  }
  for (int row = 1, plucked = 0; row < rows; ++row) {
    for (int leaf = row; leaf != 0 && degrees[leaf] == 1;) {
      Edge& edge = edges[touching[leaf]];
      if (edge.to != leaf) std::swap(edge.from, edge.to);
      degrees[leaf] = 0;
      --degrees[edge.from];
      touching[edge.from] ^= touching[leaf];
      leaf = edge.from;
      if (++plucked % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
    }
  }
}

}  // namespace

Run minimum_spanning_tree(const NeighbourIndex& index, std::span<const double> core_distances,
                          std::vector<Edge>& edges) {
  const std::vector<int>& order = index.tree().order();
  std::vector<double> cores(order.size());
  for (int i = 0; i < count(core_distances); ++i) cores[i] = core_distances[order[i]];

  std::vector<Link> links;
  links.reserve(order.size());
  co_yield Checkpoint{};
  co_await spanning::boruvka(index, cores, links);
  if (count(links) < count(order) - 1) {
    const bool is_screened = can_screen(index.metric(), index.tree().points().cols);
    co_await (is_screened ? spanning::sieve : spanning::prim)(index, cores, links);
  }

  co_await paced_sort(std::span(links));
  edges.clear();
  edges.reserve(links.size());
  for (const Link& link : links) edges.push_back({link.low_row, link.high_row, link.weight});
  co_await point_away_from_first_row(edges);
}

}  // namespace cp::inline spatial
