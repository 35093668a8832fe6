#include <algorithm>
#include <cmath>
#include <numeric>

#include "cluster/centroid/kmeans/assigner.hpp"
#include "spatial/distance.hpp"
#include "spatial/distinct_rows.hpp"
#include "spatial/nearest_centre.hpp"
#include "spatial/search/kd_tree.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kLeafSize = 128;

// Copies to `kept` the candidates that may be nearest somewhere in a box, and counts them. Each is
// tested against the one nearest the middle, at the corner that favours it most.
[[gnu::noinline]] int keep_possible(const double* low, const double* high, const double* centres,
                                    std::span<const int> candidates, int* kept, auto columns) {
  double least = HUGE_VAL;
  int favourite = 0;
  for (const int c : candidates) {
    double distance = 0;
    for (int j = 0; j < columns; ++j) {
      const double gap = 0.5 * (low[j] + high[j]) - centres[c * columns + j];
      distance += gap * gap;
    }
    favourite = distance < least ? c : favourite;
    least = std::min(least, distance);
  }
  const double* rival = centres + favourite * columns;
  int size = 0;
  for (const int c : candidates) {
    const double* centre = centres + c * columns;
    simd::Pair distances{};
    for (int j = 0; j < columns; ++j) {
      const simd::Pair both{centre[j], rival[j]};
      const simd::Pair corner = simd::splat(centre[j]) > simd::splat(rival[j])
                                    ? simd::splat(high[j])
                                    : simd::splat(low[j]);
      distances += (both - corner) * (both - corner);
    }
    kept[size] = c;
    size += distances[0] <= distances[1] * kTieMargin ? 1 : 0;
  }
  return size;
}

/// Whether merging equal rows will repay the search, as it does for pixels and counts.
bool rows_often_repeat(const Matrix& X) {
  constexpr int kTrialRows = 4096;
  if (X.rows < 4 * kTrialRows) return false;
  Matrix trial(kTrialRows, X.cols);
  for (int i = 0; i < kTrialRows; ++i) trial.set_row(i, X.row(i * (X.rows / kTrialRows)));
  return distinct_rows(trial).rows.rows <= 0.99 * kTrialRows;
}

class FilteringAssigner final : public Assigner {
 public:
  FilteringAssigner(const Matrix& X, Weights weights) : Assigner(X, weights) {}

  void restart(int clusters) override {
    Assigner::restart(clusters);
    owners_.assign(tree_.nodes().size(), kShared);
  }

  std::vector<int> row_labels() const override {
    std::vector<int> labels(labels_.size());
    for (int i = 0; i < count(labels); ++i) labels[tree_.order()[i]] = labels_[i];
    if (point_of_row_.empty()) return labels;
    std::vector<int> spread = point_of_row_;
    for (int& entry : spread) entry = labels[entry];
    return spread;
  }

 private:
  static constexpr int kShared = -1;

  // A node to visit, with the range of `candidates_` that its parent left.
  struct Visit {
    int node;
    int begin;
    int end;
  };

  // Replaces the rows and their weights by those of the tree.
  Run plant() {
    WeightedRows merged;
    if (rows_often_repeat(*points_)) {
      // Weights are added afterwards, because a row of weight 0 still needs its label.
      const std::vector<double> unweighted;
      co_await find_distinct_rows(*points_, unweighted, merged);
      point_of_row_ = std::move(merged.merged_into);
      std::ranges::fill(merged.weights, 0);
      for (int i = 0; i < points_->rows; ++i) {
        merged.weights[point_of_row_[i]] += weight_of(weights_, i);
      }
      weights_ = merged.weights;
      co_yield Checkpoint{};
    } else {
      merged.rows = *points_;
    }
    co_await tree_.build(std::move(merged.rows), kLeafSize);
    if (!weights_.empty()) {
      for (const int row : tree_.order()) ordered_weights_.push_back(weights_[row]);
    }
    points_ = &tree_.points();
    weights_ = ordered_weights_;
  }

  Run relabel(const Matrix& centres) override {
    if (tree_.nodes().empty()) {
      co_await plant();
      restart(centres.rows);
    }
    candidates_.resize(centres.rows);
    std::iota(candidates_.begin(), candidates_.end(), 0);
    pending_ = {{0, 0, centres.rows}};
    while (walk(centres)) co_yield Checkpoint{};
  }

  // Visits nodes until a checkpoint is due, and says whether any are left.
  // The hot loops run a quarter slower when they are inlined into the coroutine.
  [[gnu::noinline]] bool walk(const Matrix& centres) {
    for (double work = 0; !pending_.empty() && work < kWorkBetweenCheckpoints;) {
      const auto [node, begin, end] = pending_.back();
      pending_.pop_back();
      if (count(candidates_) < 2 * end - begin) candidates_.resize(2 * end - begin);
      int* kept = candidates_.data() + end;
      const int size = with_columns(centres.cols, [&](auto columns) {
        return keep_possible(tree_.low(node), tree_.high(node), centres.data.data(),
                             {kept - (end - begin), kept}, kept, columns);
      });
      work += 8 * (end - begin);
      const KdTree::Node& range = tree_.nodes()[node];
      if (size == 1) {
        if (owners_[node] == kept[0]) continue;
        for (int i = range.begin; i < range.end; ++i) give(i, kept[0]);
        owners_[node] = kept[0];
        work += 8.0 * range.size();
        continue;
      }
      const int owner = std::exchange(owners_[node], kShared);
      if (range.is_leaf()) {
        share_out(range, centres, {kept, kept + size});
        work += 2.0 * size * range.size();
        continue;
      }
      if (owner != kShared) owners_[range.left] = owners_[range.left + 1] = owner;
      pending_.push_back({range.left + 1, end, end + size});
      pending_.push_back({range.left, end, end + size});
    }
    return !pending_.empty();
  }

  [[gnu::noinline]] void share_out(const KdTree::Node& leaf, const Matrix& centres,
                                   std::span<const int> candidates) {
    int nearest[kLeafSize];
    for (int begin = leaf.begin; begin < leaf.end; begin += kLeafSize) {
      const int rows = std::min(kLeafSize, leaf.end - begin);
      nearest_among(points_->row(begin), rows, centres, candidates, nearest);
      // Most leaves stay as they were, and this loop, unlike the next, runs in SIMD.
      int differences = 0;
      for (int i = 0; i < rows; ++i) differences |= nearest[i] ^ labels_[begin + i];
      for (int i = 0; differences != 0 && i < rows; ++i) give(begin + i, nearest[i]);
    }
  }

  KdTree tree_;
  std::vector<int> point_of_row_;
  std::vector<double> ordered_weights_;
  // The cluster that holds all of a node's points. It is out of date below a node that has one.
  std::vector<int> owners_;
  std::vector<int> candidates_;
  std::vector<Visit> pending_;
};

}  // namespace

std::unique_ptr<Assigner> filtering_assigner(const Matrix& X, Weights weights) {
  return std::make_unique<FilteringAssigner>(X, weights);
}

}  // namespace cp::inline cluster
