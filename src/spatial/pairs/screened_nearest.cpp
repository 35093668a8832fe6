#include "spatial/pairs/screened_nearest.hpp"

#include <algorithm>
#include <cmath>

#include "core/parameter.hpp"
#include "linalg/selection.hpp"
#include "spatial/pairs/close_pairs.hpp"

namespace cp::inline spatial {
namespace {

// 128 MB of them.
constexpr int kMostCandidates = 1 << 23;

/// For each query of a batch, the points that may be among its k nearest. They are measured as late
/// as possible, because most are pushed out by nearer ones.
class Shortlists {
 public:
  static int capacity(int k) { return 2 * k + 16; }

  /// The batch is the rows of `screen`, whose cells start at `queries`.
  Shortlists(const KdTree& tree, const Screen& points, const double* queries, const Screen& screen,
             int k)
      : reaches(screen.rows(), kInfinity),
        tree_(tree),
        points_(points),
        queries_(queries),
        screen_(screen),
        k_(k),
        lists_(screen.rows()),
        candidates_(screen.rows() * capacity(k)),
        scratch_(capacity(k)),
        is_surplus_(points.rows()) {
    for (int node = 0; node < count(tree.nodes()); ++node) {
      const auto [begin, end, left] = tree.nodes()[node];
      for (int i = begin + k; left == 0 && tree.is_pile(node) && i < end; ++i)
        is_surplus_[i] = true;
    }
  }

  [[gnu::noinline]] void offer(int query, int place, double floor) {
    if (floor > reaches[query] || is_surplus_[place]) return;
    const double ceiling = floor + spread(query, place);
    int& size = lists_[query].size;
    candidates(query)[size++] = {ceiling * ceiling, place};
    if (size < capacity(k_)) return;
    prune(query);
    // The bounds cannot tell so many apart.
    if (2 * size > k_ + capacity(k_)) settle(query);
  }

  std::span<const Neighbour> nearest(int query) {
    prune(query);
    settle(query);
    return {candidates(query), static_cast<std::size_t>(k_)};
  }

  /// All queries, each followed by those on its list, whose points are then still in the cache.
  /// The queries must be the points.
  std::vector<int> neighbourly_order() {
    std::vector<int> order;
    std::vector<bool> is_listed(lists_.size());
    const auto add = [&](int query) {
      if (!is_listed[query]) order.push_back(query);
      is_listed[query] = true;
    };
    for (int next = 0, unlisted = 0; count(order) < count(lists_); ++next) {
      while (next == count(order)) add(unlisted++);
      const List list = lists_[order[next]];
      for (int i = list.measured; i < list.size; ++i) add(candidates(order[next])[i].row);
    }
    return order;
  }

  /// For each query, a distance within which it has k points.
  std::vector<double> reaches;

 private:
  /// The first `measured` candidates have their squared distance and their row. The others have
  /// their squared ceiling and their place in the tree.
  struct List {
    int size = 0;
    int measured = 0;
  };

  Neighbour* candidates(int query) { return &candidates_[query * capacity(k_)]; }
  double spread(int query, int place) const {
    return 2 * (screen_.error(query) + points_.error(place));
  }

  [[gnu::noinline]] void prune(int query) {
    List& list = lists_[query];
    Neighbour* all = candidates(query);
#pragma clang loop vectorize(disable) unroll(disable)
    for (int i = 0; i < list.size; ++i) scratch_[i] = all[i].distance;
    const double kth = select_rank(std::span(scratch_).first(list.size), k_ - 1);
    const double reach = reaches[query] = std::sqrt(kth);
    int kept = list.measured;
    for (int i = list.measured; i < list.size; ++i) {
      const double limit = reach + spread(query, all[i].row);
      all[kept] = all[i];
      kept += all[i].distance <= limit * limit ? 1 : 0;
    }
    list.size = kept;
  }

  [[gnu::noinline]] void settle(int query) {
    const Matrix& points = tree_.points();
    const double* x = queries_ + query * points.cols;
    List& list = lists_[query];
    Neighbour* all = candidates(query);
    for (int i = list.measured; i < list.size; ++i) {
      const int place = all[i].row;
      all[i] = {squared_distance(x, points.row(place), points.cols), tree_.order()[place]};
    }
    std::sort(all, all + list.size);
    list = {k_, k_};
    reaches[query] = std::sqrt(all[k_ - 1].distance);
  }

  const KdTree& tree_;
  const Screen& points_;
  const double* queries_;
  const Screen& screen_;
  int k_;
  std::vector<List> lists_;
  std::vector<Neighbour> candidates_;
  std::vector<double> scratch_;
  /// A pile is in row order, so only its first k can count.
  std::vector<bool> is_surplus_;
};

}  // namespace

Run screened_nearest(const KdTree& tree, const Matrix& queries, int first, int k,
                     NearestRecorder record) {
  const Screen points(tree.points());
  const int batch = std::max(1, kMostCandidates / Shortlists::capacity(k));
  // Then each pair serves both of its rows.
  const bool is_own =
      &queries == &tree.points() && queries.rows <= batch && 2 * first < queries.rows;
  Pace pace;
  for (first = is_own ? 0 : first; first < queries.rows; first += batch) {
    const int rows = std::min(batch, queries.rows - first);
    Screen others(points.origin(), is_own ? 0 : rows);
    for (int i = 0; i < others.rows(); ++i) others.set(i, queries.row(first + i));
    const Screen& screen = is_own ? points : others;
    Shortlists lists(tree, points, queries.row(first), screen, k);
    for (int i = 0; is_own && i < rows; ++i) lists.offer(i, i, 0);
    Run pass = find_close_pairs(screen, points, lists.reaches, [&](const ClosePairs& pairs) {
      for (int i = 0; i < count(pairs.floors); ++i) {
        lists.offer(pairs.queries[i], pairs.points[i], pairs.floors[i]);
        if (is_own) lists.offer(pairs.points[i], pairs.queries[i], pairs.floors[i]);
      }
    });
    while (pass.advance()) co_yield Checkpoint{(first + rows * pass.progress()) / queries.rows};
    const std::vector<int> order = is_own ? lists.neighbourly_order() : std::vector<int>();
    for (int i = 0; i < rows; ++i) {
      const int query = is_own ? order[i] : i;
      record(first + query, lists.nearest(query));
      pace.add(k, queries.cols);
      if (pace.due()) co_yield Checkpoint{};
    }
  }
}

}  // namespace cp::inline spatial
