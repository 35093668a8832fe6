#include "cluster/density/optics.hpp"

#include <climits>

#include "core/parameter.hpp"
#include "spatial/neighbours.hpp"

namespace cp {
namespace {

constexpr Neighbour kNobody{kInfinity, INT_MAX};

/// The points that are not in the ordering yet, each with its reduced reachability so far.
class Frontier {
 public:
  /// Nothing reaches past the reduced distance `limit`.
  Frontier(const NeighbourIndex& index, double limit)
      : tree_(index.tree()),
        metric_(index.metric()),
        limit_(limit),
        slots_(tree_.points().rows),
        nodes_(tree_.nodes().size()) {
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
    int predecessor = -1;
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
    }
    refresh(node);
    return taken;
  }

  /// Lowers each reachability to what this point offers.
  void reach_from(const Waiting& point, double reduced_core_distance, Pace& pace) {
    if (reduced_core_distance > limit_) return;
    const Source source{tree_.points().row(point.place), point.reach.row, reduced_core_distance,
                        pace};
    with_columns(tree_.points().cols, [&](auto columns) { lower(0, source, columns); });
  }

 private:
  struct Node {
    Neighbour best;
    /// Negative once it is empty.
    double worst = 0;
    /// Kept for leaves, whose waiting points are at the front of their slots.
    int waiting = 0;
  };

  struct Source {
    const double* at;
    int row;
    double core;
    Pace& pace;
  };

  // Says whether anything changed.
  template <class Columns>
  bool lower(int node, const Source& source, Columns columns) {
    const double worst = nodes_[node].worst;
    if (source.core >= worst) return false;
    source.pace.add(2, columns);
    const double gap = metric_.reduced_gap(source.at, tree_.low(node), tree_.high(node), columns);
    if (gap >= worst || gap > limit_) return false;

    const auto [begin, end, left] = tree_.nodes()[node];
    bool changed = false;
    if (left != 0) {
      changed = lower(left, source, columns);
      changed |= lower(left + 1, source, columns);
    } else {
      const double* points = tree_.points().row(0);
      source.pace.add(nodes_[node].waiting, columns);
      for (Waiting& slot : std::span(slots_).subspan(begin, nodes_[node].waiting)) {
        const double reduced = metric_.reduced(source.at, points + slot.place * columns, columns);
        const double offer = std::max(reduced, source.core);
        if (offer >= slot.reach.distance || offer > limit_) continue;
        slot.reach.distance = offer;
        slot.predecessor = source.row;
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
  std::vector<Waiting> slots_;
  std::vector<Node> nodes_;
};

}  // namespace

Run optics(const Matrix& X, const OpticsOptions& options, OpticsResult& result) {
  const Metric& metric = options.metric;
  const NeighbourIndex index(X, metric);
  co_yield Checkpoint{0};
  // Reduced, so that a core distance ties exactly with the distance that it came from.
  std::vector<double> cores;
  co_await index.kth_reduced_distances(options.min_samples, cores);

  result = {std::vector<int>(X.rows), cores, std::vector<double>(X.rows), std::vector<int>(X.rows)};
  const double limit = metric.to_reduced(options.max_eps);
  Frontier frontier(index, limit);
  Pace pace;
  for (int i = 0; i < X.rows; ++i) {
    const Frontier::Waiting point = frontier.take_most_reachable();
    const int row = result.ordering[i] = point.reach.row;
    result.core_distances[row] = cores[row] <= limit ? metric.from_reduced(cores[row]) : kInfinity;
    result.reachability[row] = metric.from_reduced(point.reach.distance);
    result.predecessor[row] = point.predecessor;
    frontier.reach_from(point, cores[row], pace);
    pace.add(16, 0);
    if (pace.due()) co_yield Checkpoint{1.0 * i / X.rows};
  }
}

}  // namespace cp
