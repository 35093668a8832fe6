#include "spatial/search/weighted_tree.hpp"

#include "spatial/distinct_rows.hpp"

namespace cp::inline spatial {

constexpr int kLeafSize = 48;

Run WeightedTree::build(const Matrix& X, std::vector<double> row_weights, Metric metric) {
  WeightedRows points;
  co_await find_distinct_rows(metric.embed(X), row_weights, points);
  co_await tree.build(std::move(points.rows), kLeafSize);
  slots.resize(tree.nodes().size());
  node_weights.resize(slots.size());
  std::vector<int> rows;
  for (int node = count(slots) - 1; node >= 0; --node) {
    const auto [begin, end, left] = tree.nodes()[node];
    if (left != 0) {
      node_weights[node] = node_weights[left] + node_weights[left + 1];
      continue;
    }
    slots[node].begin = count(rows);
    for (int i = begin; i < end; ++i) {
      rows.push_back(i);
      weights.push_back(points.weights[tree.order()[i]]);
      node_weights[node] += weights.back();
    }
    if (rows.size() % 2 != 0) {
      rows.push_back(end - 1);
      weights.push_back(0);
    }
    slots[node].end = count(rows);
  }
  co_yield Checkpoint{};
  columns = PointColumns(take_rows(tree.points(), rows), metric);
}

}  // namespace cp::inline spatial
