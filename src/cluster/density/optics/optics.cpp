#include "cluster/density/optics/optics.hpp"

#include <climits>
#include <queue>
#include <utility>

#include "core/parameter.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline cluster {
namespace {

constexpr double kMostGrowth = 1e100;
constexpr Neighbour kNobody{kInfinity, INT_MAX};

/// The points that are not in the ordering yet, each with its reduced reachability so far.
/// A point that joins the ordering makes its offers close by at first, and goes further only when
/// nothing nearer is left. Offering to all at once would lower the far points over and over.
class Frontier {
 public:
  /// Nothing reaches past the reduced distance `limit`.
  Frontier(const NeighbourIndex& index, double limit)
      : tree_(index.tree()),
        metric_(index.metric()),
        limit_(limit),
        growth_(metric_.is_squared() ? 4 : 2),
        slots_(tree_.points().rows),
        nodes_(tree_.nodes().size()),
        is_screened_(can_screen(metric_, tree_.points().cols)) {
    if (is_screened_) screen_ = Screen(tree_.points());
    for (int node = count(nodes_) - 1; node >= 0; --node) {
      const auto [begin, end, left] = tree_.nodes()[node];
      nodes_[node] = {.waiting = end - begin};
      // Reversed, so that the lowest row of a pile is always its last.
      for (int i = begin; i < end && left == 0; ++i) {
        const int place = begin + end - 1 - i;
        slots_[i] = {.reach = {kInfinity, tree_.order()[place]}, .place = place};
      }
      refresh(node);
    }
  }

  struct Waiting {
    Neighbour reach;
    /// Its row of the tree's points.
    int place = 0;
    /// A turn in the ordering.
    int predecessor = -1;
    /// Set when it is taken: whether it follows an equal point, and so has nothing new to offer.
    bool is_copy = false;
  };

  Waiting take_most_reachable(int node = 0) {
    const auto [begin, end, left] = tree_.nodes()[node];
    const int row = nodes_[node].best.row;
    Waiting taken;
    if (left != 0) {
      taken = take_most_reachable(nodes_[left].best.row == row ? left : left + 1);
    } else {
      const int last = begin + --nodes_[node].waiting;
      int slot = last;
      while (slots_[slot].reach.row != row) --slot;
      taken = std::exchange(slots_[slot], slots_[last]);
      taken.is_copy = tree_.is_pile(node) && last != end - 1;
    }
    refresh(node);
    return taken;
  }

  /// Starts the offers of the point that was just taken.
  void reach_from(const Waiting& point, int turn, double reduced_core_distance) {
    pace_.add(16, 0);
    if (reduced_core_distance > limit_ || point.is_copy) return;
    latest_turn_ = turn;
    make_offers({reduced_core_distance, reduced_core_distance, growth_, point.place, turn});
  }

  /// Whether an offer that was put off could equal or beat the best so far.
  bool is_in_doubt() const {
    return !put_off_.empty() && put_off_.top().gap <= nodes_[0].best.distance;
  }

  void reach_further() {
    const Source source = put_off_.top();
    put_off_.pop();
    latest_turn_ = -1;
    make_offers(source);
  }

  bool due() { return pace_.due(); }

 private:
  struct Node {
    Neighbour best;
    /// Negative once it is empty.
    double worst = 0;
    /// Kept for leaves, whose waiting points are at the front of their slots.
    int waiting = 0;
  };

  struct Source {
    /// No offer that it has yet to make is lower.
    double gap;
    double core;
    /// How far beyond `gap` it goes next. This grows too, or outliers of every scale would each
    /// call on it again.
    double growth;
    int place;
    int turn;

    /// Whether it waits longer in the queue.
    bool operator<(const Source& other) const { return gap > other.gap; }
  };

  void make_offers(Source source) {
    const double radius = source.growth * std::exchange(source.gap, kInfinity);
    if (source.turn != latest_turn_)
      source.growth = std::min(source.growth * source.growth, kMostGrowth);
    metric_.specialise(tree_.points().cols,
                       [&](auto columns) { lower(0, source, radius, columns); });
    if (source.gap < kInfinity) put_off_.push(source);
  }

  // Says whether anything changed.
  template <class Columns>
  bool lower(int node, Source& source, double radius, Columns columns) {
    // An equal offer counts only from an earlier turn.
    const auto is_futile = [&, worst = nodes_[node].worst](double offer) {
      return offer >= worst && (offer > worst || source.turn == latest_turn_);
    };
    if (is_futile(source.core)) return false;
    pace_.add(2, columns);
    const double* points = tree_.points().row(0);
    const double* at = points + source.place * columns;
    const double gap = metric_.reduced_gap(at, tree_.low(node), tree_.high(node), columns);
    if (is_futile(gap) || gap > limit_) return false;
    if (gap > radius) {
      source.gap = simd::min(simd::splat(source.gap), simd::splat(gap))[0];
      return false;
    }

    const auto [begin, end, left] = tree_.nodes()[node];
    bool changed = false;
    if (left != 0) {
      changed = lower(left, source, radius, columns);
      changed |= lower(left + 1, source, radius, columns);
    } else {
      pace_.add(nodes_[node].waiting, columns);
      // Screening a whole leaf costs as much as measuring an eighth of it.
      const bool screens = !kIsPlane<Columns> && is_screened_ && !tree_.is_pile(node) &&
                           8 * nodes_[node].waiting > end - begin;
      if (screens) screen_.floors_from(screen_, source.place, begin, end, floors_);
      for (Waiting& slot : std::span(slots_).subspan(begin, nodes_[node].waiting)) {
        if (screens) {
          const double floor = floors_[slot.place - begin];
          const double least = std::max(floor * floor, source.core);
          if (least > std::min(slot.reach.distance, limit_)) continue;
        }
        const double reduced = metric_.reduced(at, points + slot.place * columns, columns);
        const double offer = simd::max(simd::splat(reduced), simd::splat(source.core))[0];
        if (offer > slot.reach.distance || offer > limit_) continue;
        if (offer == slot.reach.distance && source.turn >= slot.predecessor) continue;
        slot.reach.distance = offer;
        slot.predecessor = source.turn;
        changed = true;
      }
    }
    if (changed) refresh(node);
    return changed;
  }

  void refresh(int node) {
    const auto [begin, end, left] = tree_.nodes()[node];
    Node& summary = nodes_[node];
    if (left != 0) {
      summary.best = std::min(nodes_[left].best, nodes_[left + 1].best);
      summary.worst = std::max(nodes_[left].worst, nodes_[left + 1].worst);
      return;
    }
    Neighbour best = kNobody;
    double worst = -1;
    const int first = tree_.is_pile(node) ? std::max(summary.waiting - 1, 0) : 0;
    for (int slot = begin + first; slot < begin + summary.waiting; ++slot) {
      best = std::min(best, slots_[slot].reach);
      worst = std::max(worst, slots_[slot].reach.distance);
    }
    summary.best = best;
    summary.worst = worst;
  }

  const KdTree& tree_;
  Metric metric_;
  double limit_;
  /// Doubles a reduced distance's true length.
  double growth_;
  std::vector<Waiting> slots_;
  std::vector<Node> nodes_;
  bool is_screened_;
  Screen screen_;
  double floors_[NeighbourIndex::kLargestLeaf]{};
  std::priority_queue<Source> put_off_;
  /// The turn of a source that makes its first offers, and otherwise -1.
  int latest_turn_ = -1;
  Pace pace_;
};

}  // namespace

Run optics(const Matrix& X, const OpticsOptions& options, OpticsResult& result) {
  const Metric& metric = options.metric;
  co_yield Checkpoint{0};
  NeighbourIndex index;
  co_await index.build(X, metric);
  // Reduced, so that a core distance ties exactly with the distance that it came from.
  std::vector<double> cores;
  co_await index.kth_reduced_distances(options.min_samples, cores);

  result = {std::vector<int>(X.rows), cores, std::vector<double>(X.rows), std::vector<int>(X.rows)};
  const double limit = metric.to_reduced(options.max_eps);
  Frontier frontier(index, limit);
  for (int i = 0; i < X.rows; ++i) {
    while (frontier.is_in_doubt()) {
      frontier.reach_further();
      if (frontier.due()) co_yield Checkpoint{};
    }
    const Frontier::Waiting point = frontier.take_most_reachable();
    const int row = result.ordering[i] = point.reach.row;
    result.core_distances[row] = cores[row] <= limit ? metric.from_reduced(cores[row]) : kInfinity;
    result.reachability[row] = metric.from_reduced(point.reach.distance);
    result.predecessor[row] = point.predecessor < 0 ? -1 : result.ordering[point.predecessor];
    frontier.reach_from(point, i, cores[row]);
    if (frontier.due()) co_yield Checkpoint{1.0 * i / X.rows};
  }
}

}  // namespace cp::inline cluster
