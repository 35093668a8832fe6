#include "cluster/density/dbscan/dbscan_tree.hpp"

#include <algorithm>

#include "spatial/search/shrinking_tree.hpp"

namespace cp::inline cluster {
namespace {

/// The total weight of any run of a tree's points. Partial sums form a binary tree, because a
/// difference of running totals would lose small weights that follow a large one.
class RunWeights {
 public:
  RunWeights(const std::vector<double>& weights, const std::vector<int>& order)
      : size_(count(weights)), sums_(2 * weights.size()) {
    for (int i = 0; i < size_; ++i) sums_[size_ + i] = weights[order[i]];
    for (int i = size_ - 1; i > 0; --i) sums_[i] = sums_[2 * i] + sums_[2 * i + 1];
  }

  double total(int begin, int end) const {
    if (size_ == 0) return end - begin;
    double sum = 0;
    for (begin += size_, end += size_; begin < end; begin /= 2, end /= 2) {
      if (begin % 2 == 1) sum += sums_[begin++];
      if (end % 2 == 1) sum += sums_[--end];
    }
    return sum;
  }

 private:
  int size_;
  std::vector<double> sums_;
};

}  // namespace

Run find_core_points(const NeighbourIndex& index, const DbscanOptions& options,
                     std::vector<Role>& roles, TreeTrial* trial) {
  const Matrix& points = index.tree().points();
  const Radius radius(index.metric(), options.eps, points.cols);
  const RunWeights weights(options.weights, index.tree().order());
  const bool can_fall = std::ranges::any_of(options.weights, [](double w) { return w < 0; });
  Pace pace;
  double weight = 0;
  const auto add = [&](int begin, int end) {
    weight += weights.total(begin, end);
    return can_fall || weight < options.min_samples;
  };

  roles.resize(points.rows);
  for (int i = 0; i < points.rows; ++i) {
    weight = 0;
    index.visit_within(points.row(i), radius, add, trial != nullptr ? trial->debt : pace);
    roles[index.tree().order()[i]] = weight >= options.min_samples ? Role::core : Role::noise;
    if (trial != nullptr && trial->is_lost()) co_return;
    if (trial != nullptr || pace.due()) co_yield Checkpoint{0.5 * i / points.rows};
  }
}

Run grow_clusters(const NeighbourIndex& index, double eps, DbscanResult& result,
                  DbscanVisits* visits, TreeTrial* trial) {
  const KdTree& tree = index.tree();
  const int rows = tree.points().rows;
  std::vector<int> place_of(rows);
  for (int i = 0; i < rows; ++i) place_of[tree.order()[i]] = i;
  ShrinkingTree unclaimed(tree, index.metric(), eps);
  std::vector<bool> visited(rows);
  std::vector<int> queue;
  Pace pace;
  int visit = 0;
  result.labels.assign(rows, kNoise);
  result.cluster_count = 0;
  if (visits != nullptr) *visits = {.claimed_at = std::vector<int>(rows, rows)};

  const auto claim_around = [&](int core) {
    const int first = count(queue);
    unclaimed.take_within(tree.points().row(place_of[core]), queue,
                          trial != nullptr ? trial->debt : pace);
    std::sort(queue.begin() + first, queue.end());
    for (int i = first; i < count(queue); ++i) {
      const int row = queue[i];
      result.labels[row] = result.cluster_count;
      if (result.roles[row] != Role::core) result.roles[row] = Role::border;
      if (visits != nullptr) visits->claimed_at[row] = visit;
    }
    return count(queue) - first;
  };

  for (int seed = 0; seed < rows; ++seed) {
    queue.assign(1, seed);
    for (int next = 0; next < count(queue); ++next) {
      const int row = queue[next];
      if (visited[row]) continue;
      visited[row] = true;
      const bool is_core = result.roles[row] == Role::core;
      const int claims = is_core ? claim_around(row) - (row == seed ? 1 : 0) : 0;
      if (visits != nullptr) visits->order.push_back({row, claims});
      ++visit;
      if (trial != nullptr && trial->is_lost()) co_return;
      if (trial != nullptr || pace.due()) co_yield Checkpoint{0.5 + 0.5 * visit / rows};
    }
    if (count(queue) > 1) ++result.cluster_count;
  }
}

}  // namespace cp::inline cluster
