#include "analysis/explaining/merge_stages.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/hierarchy/declarations.hpp"

namespace cp::inline analysis {

MergeStage merge_stage(const Model& model, int merges) {
  const std::vector<int>& children = model[kChildren].integers();
  const int rows = count(children) / 2 + 1;
  // Each cluster stays in the place of its first row.
  std::vector<std::vector<int>> groups(rows);
  std::vector<int> first(rows);
  for (int row = 0; row < rows; ++row) {
    groups[row] = {row};
    first[row] = row;
  }
  const auto sides = [&](int merge) -> std::pair<int, int> {
    return std::minmax(first[children[2 * merge]], first[children[2 * merge + 1]]);
  };
  for (int merge = 0; merge < merges; ++merge) {
    const auto [low, high] = sides(merge);
    for (const int row : std::exchange(groups[high], {}))
      groups[low].insert(std::ranges::lower_bound(groups[low], row), row);
    first.push_back(low);
  }
  const auto [low, high] = sides(merges);
  MergeStage stage;
  for (int row = 0; row < rows; ++row) {
    if (row == low) stage.low = count(stage.groups);
    if (row == high) stage.high = count(stage.groups);
    if (!groups[row].empty()) stage.groups.push_back(std::move(groups[row]));
  }
  return stage;
}

double linkage_distance(const Matrix& X, const Metric& metric, std::string_view linkage,
                        const std::vector<int>& a, const std::vector<int>& b) {
  const double pairs = 1.0 * count(a) * count(b);
  if (pairs > 1 && (linkage == "ward" || linkage == "centroid")) {
    const double weight = linkage == "ward" ? 2 * pairs / (count(a) + count(b)) : 1;
    return std::sqrt(weight * squared_distance(column_means(take_rows(X, a)).data(),
                                               column_means(take_rows(X, b)).data(), X.cols));
  }
  double least = kInfinity;
  double most = 0;
  double total = 0;
  for (const int i : a) {
    for (const int j : b) {
      const double distance = metric.distance(X.row(i), X.row(j), X.cols);
      least = std::min(least, distance);
      most = std::max(most, distance);
      total += distance;
    }
  }
  if (linkage == "single") return least;
  return linkage == "complete" ? most : total / pairs;
}

}  // namespace cp::inline analysis
