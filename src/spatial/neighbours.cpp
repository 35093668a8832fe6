#include "spatial/neighbours.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "core/parameter.hpp"

namespace cp {
namespace {

// Up to this k, keeping the best in order is quicker than keeping them in a heap.
constexpr int kSortedUpTo = 64;
// Up to this k, `LeastValues` is quicker than either.
constexpr int kValuesUpTo = 256;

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
    if (is_heap()) std::sort(best_.begin(), best_.end());
    return best_;
  }

  double kth_reduced_distance(int place) {
    values_.clear();
    search(tree_.points().row(place), place, count(best_) <= kValuesUpTo);
    return worst_.distance;
  }

  /// Whether enough work was done for a checkpoint.
  bool due() { return pace_.due(); }

 private:
  bool is_heap() const { return count(best_) > kSortedUpTo; }

  void search(const double* query, int own_place, bool values_only) {
    own_place_ = own_place;
    values_only_ = values_only;
    query_ = query;
    found_ = 0;
    worst_ = {kInfinity, INT_MAX};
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
  Pace pace_;
};

NeighbourTable empty_table(int queries, int k) {
  return {Matrix(queries, k), std::vector<int>(static_cast<std::size_t>(queries) * k)};
}

void fill_row(NeighbourTable& table, int query, const std::vector<Neighbour>& nearest,
              const Metric& metric, int skipped_row) {
  const int k = table.distances.cols;
  int rank = 0;
  for (const auto [reduced, row] : nearest) {
    if (row == skipped_row || rank == k) continue;
    table.distances(query, rank) = metric.from_reduced(reduced);
    table.rows[query * k + rank++] = row;
  }
}

}  // namespace

NeighbourIndex::NeighbourIndex(const Matrix& X, const Metric& metric) {
  build(X, metric).finish();
}

Run NeighbourIndex::build(const Matrix& X, Metric metric) {
  metric_ = metric;
  columns_ = X.cols;
  // Boxes prune less in many columns, so fewer of them are worth measuring.
  co_await tree_.build(metric.embed(X),
                       std::clamp(4 * X.cols, KdTree::kUsualLeafSize, kLargestLeaf));
  lowest_rows_.resize(tree_.nodes().size());
  const int* rows = tree_.order().data();
  for (int node = count(lowest_rows_) - 1; node >= 0; --node) {
    const auto [begin, end, left] = tree_.nodes()[node];
    int lowest = left == 0 ? INT_MAX : std::min(lowest_rows_[left], lowest_rows_[left + 1]);
    for (int i = begin; left == 0 && i < end; ++i) lowest = std::min(lowest, rows[i]);
    lowest_rows_[node] = lowest;
  }
}

Matrix NeighbourIndex::embedded(const double* query) const {
  return metric_.embed(Matrix(1, columns_, Point(query, query + columns_)));
}

std::vector<Neighbour> NeighbourIndex::nearest(const double* query, int k) const {
  std::vector<Neighbour> found = NearestSearch(*this, k).nearest(embedded(query).row(0));
  for (Neighbour& neighbour : found) neighbour.distance = metric_.from_reduced(neighbour.distance);
  return found;
}

std::vector<Neighbour> NeighbourIndex::within(const double* query, double radius) const {
  const Matrix place = embedded(query);
  std::vector<Neighbour> found;
  visit_within(place.row(0), Radius(metric_, radius, place.cols), [&](int begin, int end) {
    for (int i = begin; i < end; ++i) {
      const double reduced = metric_.reduced(place.row(0), tree_.points().row(i), place.cols);
      found.push_back({metric_.from_reduced(reduced), tree_.order()[i]});
    }
    return true;
  });
  std::sort(found.begin(), found.end());
  return found;
}

Run NeighbourIndex::nearest_to_each(const Matrix& queries, int k, NeighbourTable& table) const {
  const Matrix places = metric_.embed(queries);
  table = empty_table(places.rows, k);
  NearestSearch search(*this, k);
  for (int i = 0; i < places.rows; ++i) {
    fill_row(table, i, search.nearest(places.row(i)), metric_, -1);
    if (search.due()) co_yield Checkpoint{1.0 * i / places.rows};
  }
}

// In the tree's order, so that one search leaves the cache warm for the next.
Run NeighbourIndex::all_nearest(int k, NeighbourTable& table) const {
  const Matrix& points = tree_.points();
  table = empty_table(points.rows, k);
  NearestSearch search(*this, k + 1);
  for (int i = 0; i < points.rows; ++i) {
    const int row = tree_.order()[i];
    fill_row(table, row, search.nearest(points.row(i), i), metric_, row);
    if (search.due()) co_yield Checkpoint{1.0 * i / points.rows};
  }
}

Run NeighbourIndex::kth_distances(int k, std::vector<double>& distances) const {
  co_await kth_reduced_distances(k, distances);
  for (double& distance : distances) distance = metric_.from_reduced(distance);
}

Run NeighbourIndex::kth_reduced_distances(int k, std::vector<double>& distances) const {
  const Matrix& points = tree_.points();
  distances.resize(points.rows);
  NearestSearch search(*this, k);
  for (int i = 0; i < points.rows; ++i) {
    distances[tree_.order()[i]] = search.kth_reduced_distance(i);
    if (search.due()) co_yield Checkpoint{1.0 * i / points.rows};
  }
}

}  // namespace cp
