#include "spatial/spanning/merges.hpp"

#include <numeric>

#include "core/matrix.hpp"
#include "core/pace.hpp"
#include "spatial/spanning/disjoint_sets.hpp"

namespace cp::inline spatial {

Run find_merges(const std::vector<Edge>& edges, std::vector<Merge>& merges) {
  const int rows = count(edges) + 1;
  DisjointSets sets(rows);
  std::vector<int> node_of_set(rows);
  std::iota(node_of_set.begin(), node_of_set.end(), 0);
  merges.clear();
  merges.reserve(edges.size());
  for (const Edge& edge : edges) {
    const int left = sets.find(edge.from);
    const int right = sets.find(edge.to);
    sets.unite(left, right);
    merges.push_back({node_of_set[left], node_of_set[right], edge.weight, sets.size_of(left)});
    node_of_set[sets.find(left)] = rows + count(merges) - 1;
    if (count(merges) % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
  }
}

std::vector<Merge> merges_of(const std::vector<Edge>& edges) {
  std::vector<Merge> merges;
  find_merges(edges, merges).finish();
  return merges;
}

}  // namespace cp::inline spatial
