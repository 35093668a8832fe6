#pragma once

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

#include "core/parameter.hpp"
#include "spatial/search/neighbours.hpp"

// The search behind `NeighbourIndex`.
namespace cp::inline spatial {

// Up to this k, keeping the best in order is quicker than keeping them in a heap.
inline constexpr int kSortedUpTo = 64;
// Up to this k, `LeastValues` is quicker than either.
inline constexpr int kValuesUpTo = 256;

/// The k least of the values that it is offered. It ranks them without a branch.
class LeastValues {
 public:
  explicit LeastValues(int k) : k_(k), ranks_((k + 1) / 2) {}

  void clear() {
    std::ranges::fill(ranks_, simd::splat(kInfinity));
    if (k_ % 2 == 1) ranks_[0][0] = -kInfinity;
  }

  // Each rank takes the middle one of its own value, the one below it, and the new one.
  void offer(double value) {
    simd::Pair below{-kInfinity, ranks_.back()[0]};
    for (simd::Pair& rank : ranks_) {
      below = std::exchange(rank, simd::min(rank, simd::max(below, simd::splat(value))));
    }
  }

  double kth() const { return ranks_.back()[1]; }

 private:
  int k_;
  // The lower half ascends in the first lanes, and the upper half in the second.
  std::vector<simd::Pair> ranks_;
};

/// Finds the k nearest rows of one embedded query after another, by reduced distance.
class NearestSearch {
 public:
  NearestSearch(const NeighbourIndex& index, int k)
      : index_(index), tree_(index.tree()), metric_(index.metric()), best_(k), values_(k) {}

  /// Nearest first, and valid until the next search. A query that is one of the tree's points
  /// gives its place, which saves measuring the way down to it.
  const std::vector<Neighbour>& nearest(const double* query, int own_place = -1) {
    search(query, own_place, false);
    return ranked();
  }

  /// The same, given the query's distance to each row.
  const std::vector<Neighbour>& nearest_listed(const double* distances) {
    start(distances);
    for (int row = 0; row < tree_.points().rows; ++row) offer({std::max(distances[row], 0.0), row});
    pace_.add(tree_.points().rows, 0);
    return ranked();
  }

  double kth_reduced_distance(int place) {
    values_.clear();
    search(tree_.points().row(place), place, count(best_) <= kValuesUpTo);
    return worst_.distance;
  }

  /// How many points the tree had measured in the last search.
  int measured() const { return measured_; }
  /// Whether enough work was done for a checkpoint.
  bool due() { return pace_.due(); }

 private:
  bool is_heap() const { return count(best_) > kSortedUpTo; }

  void start(const double* query) {
    query_ = query;
    found_ = 0;
    measured_ = 0;
    worst_ = {kInfinity, INT_MAX};
  }

  const std::vector<Neighbour>& ranked() {
    if (is_heap()) std::sort(best_.begin(), best_.end());
    return best_;
  }

  void search(const double* query, int own_place, bool values_only) {
    start(query);
    own_place_ = own_place;
    values_only_ = values_only;
    metric_.specialise(tree_.points().cols, [this](auto columns) { descend(0, columns); });
  }

  template <class Columns>
  void descend(int node, Columns columns) {
    const auto [begin, end, left] = tree_.nodes()[node];
    if (left != 0) {
      // Seen from very far, all distances round alike, and only the rows can rule a node out.
      const auto best_in = [&](int child) {
        return Neighbour{metric_.reduced_gap(query_, tree_.low(child), tree_.high(child), columns),
                         index_.lowest_row(child)};
      };
      if (own_place_ >= begin && own_place_ < end) {
        const int side = own_place_ < tree_.nodes()[left].end ? 0 : 1;
        descend(left + side, columns);
        if (const Neighbour bound = best_in(left + 1 - side); bound < worst_)
          descend(left + 1 - side, columns);
        return;
      }
      const Neighbour bounds[] = {best_in(left), best_in(left + 1)};
      const int nearer = bounds[1].distance < bounds[0].distance ? 1 : 0;
      if (bounds[nearer] < worst_) descend(left + nearer, columns);
      if (bounds[1 - nearer] < worst_) descend(left + 1 - nearer, columns);
      return;
    }
    // A pile is in row order, so only its first k can count.
    const int last = tree_.is_pile(node) ? std::min(end, begin + count(best_)) : end;
    const double* points = tree_.points().row(0);
    pace_.add(last - begin, columns);
    measured_ += last - begin;
    if (values_only_) {
      double nearer[std::max(kValuesUpTo, NeighbourIndex::kLargestLeaf)];
      int size = 0;
      for (int i = begin; i < last; ++i) {
        nearer[size] = metric_.reduced(query_, points + i * columns, columns);
        size += nearer[size] < worst_.distance ? 1 : 0;
      }
      for (int i = 0; i < size; ++i) values_.offer(nearer[i]);
      worst_ = {values_.kth(), -1};
      return;
    }
    for (int i = begin; i < last; ++i) {
      const double reduced = metric_.reduced(query_, points + i * columns, columns);
      if (reduced <= worst_.distance) offer({reduced, tree_.order()[i]});
    }
  }

  void offer(Neighbour candidate) {
    if (!(candidate < worst_)) return;
    if (is_heap()) {
      offer_to_heap(candidate);
      return;
    }
    int place = found_ < count(best_) ? found_++ : found_ - 1;
    for (; place > 0 && candidate < best_[place - 1]; --place) best_[place] = best_[place - 1];
    best_[place] = candidate;
    if (found_ == count(best_)) worst_ = best_.back();
  }

  [[gnu::noinline]] void offer_to_heap(Neighbour candidate) {
    if (found_ == count(best_)) std::pop_heap(best_.begin(), best_.begin() + found_--);
    best_[found_++] = candidate;
    std::push_heap(best_.begin(), best_.begin() + found_);
    if (found_ == count(best_)) worst_ = best_.front();
    pace_.add(8, 1);
  }

  const NeighbourIndex& index_;
  const KdTree& tree_;
  Metric metric_;
  const double* query_ = nullptr;
  int own_place_ = -1;
  std::vector<Neighbour> best_;
  int found_ = 0;
  /// Stands in for `best_` when no rows are wanted.
  LeastValues values_;
  bool values_only_ = false;
  Neighbour worst_;
  int measured_ = 0;
  Pace pace_;
};

}  // namespace cp::inline spatial
