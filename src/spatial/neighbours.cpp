#include "spatial/neighbours.hpp"

#include <algorithm>
#include <climits>

#include "core/parameter.hpp"

namespace cp {
namespace {

// Up to this k, keeping the best in order is quicker than keeping them in a heap.
constexpr int kSortedUpTo = 64;

/// Finds the k nearest rows of one embedded query after another, by reduced distance.
class NearestSearch {
 public:
  NearestSearch(const NeighbourIndex& index, int k)
      : tree_(index.tree()), metric_(index.metric()), best_(k) {}

  /// Nearest first, and valid until the next search.
  const std::vector<Neighbour>& nearest(const double* query) {
    search(query);
    if (is_heap()) std::sort(best_.begin(), best_.end());
    return best_;
  }

  double kth_reduced_distance(const double* query) {
    search(query);
    return worst_.distance;
  }

  /// Whether enough work was done for a checkpoint.
  bool due() { return pace_.due(); }

 private:
  bool is_heap() const { return count(best_) > kSortedUpTo; }

  void search(const double* query) {
    query_ = query;
    found_ = 0;
    worst_ = {kInfinity, INT_MAX};
    with_columns(tree_.points().cols, [this](auto columns) { descend(0, columns); });
  }

  template <class Columns>
  void descend(int node, Columns columns) {
    const auto [begin, end, left] = tree_.nodes()[node];
    if (left != 0) {
      const double gaps[] = {
          metric_.reduced_gap(query_, tree_.low(left), tree_.high(left), columns),
          metric_.reduced_gap(query_, tree_.low(left + 1), tree_.high(left + 1), columns)};
      const int nearer = gaps[1] < gaps[0] ? 1 : 0;
      if (gaps[nearer] <= worst_.distance) descend(left + nearer, columns);
      if (gaps[1 - nearer] <= worst_.distance) descend(left + 1 - nearer, columns);
      return;
    }
    // A pile is in row order, so only its first k can count.
    const int last = tree_.is_pile(node) ? std::min(end, begin + count(best_)) : end;
    const double* points = tree_.points().row(0);
    for (int i = begin; i < last; ++i) {
      const double reduced = metric_.reduced(query_, points + i * columns, columns);
      if (reduced <= worst_.distance) offer({reduced, tree_.order()[i]});
    }
    pace_.add(last - begin, columns);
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

  const KdTree& tree_;
  Metric metric_;
  const double* query_ = nullptr;
  std::vector<Neighbour> best_;
  int found_ = 0;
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

NeighbourIndex::NeighbourIndex(const Matrix& X, const Metric& metric)
    : metric_(metric), columns_(X.cols), tree_(metric.embed(X)) {}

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
    fill_row(table, row, search.nearest(points.row(i)), metric_, row);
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
    distances[tree_.order()[i]] = search.kth_reduced_distance(points.row(i));
    if (search.due()) co_yield Checkpoint{1.0 * i / points.rows};
  }
}

}  // namespace cp
