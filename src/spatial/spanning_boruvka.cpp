#include "spatial/disjoint_sets.hpp"
#include "spatial/kd_tree.hpp"
#include "spatial/pace.hpp"
#include "spatial/spanning_link.hpp"

namespace cp::spanning {
namespace {

constexpr int kMixed = -1;
constexpr int kUnknown = -1;
// The tree pays while a search measures less than this share of the points, on average.
constexpr double kPayingShare = 1.0 / 12;
// Keeps a few hard searches at the start from deciding that.
constexpr int kGraceSearches = 64;

/// Components that grow round by round. Points are numbered in the k-d tree's order.
class Forest {
 public:
  Forest(const Matrix& points, const Metric& metric, const std::vector<double>& cores,
         std::vector<Link>& links)
      : tree_(points),
        metric_(metric),
        links_(links),
        sets_(points.rows),
        points_(points.rows),
        nodes_(tree_.nodes().size()),
        ways_up_(nodes_.size()),
        lightest_(points.rows) {
    for (int i = 0; i < points.rows; ++i) points_[i].core = points_[i].floor = cores[row(i)];
    for (int node = 0; node < count(nodes_); ++node) {
      const auto [begin, end, left] = tree_.nodes()[node];
      if (left != 0) {
        ways_up_[left] = {node, left + 1};
        ways_up_[left + 1] = {node, left};
        continue;
      }
      for (int i = begin; i < end; ++i) points_[i].leaf = node;
      if (tree_.is_pile(node)) join_pile(tree_.nodes()[node]);
    }
  }

  void start_round() {
    for (int i = 0; i < count(points_); ++i) {
      points_[i].component = sets_.find(row(i));
      lightest_[i] = {};
    }
    for (int node = count(nodes_) - 1; node >= 0; --node) summarise(node);
    // A partner that is still outside is still the best, because components only grow.
    for (int i = 0; i < count(points_); ++i) {
      PointState& point = points_[i];
      if (point.partner == kUnknown) continue;
      if (points_[point.partner].component == point.component) {
        point.partner = kUnknown;
        continue;
      }
      const Link link(point.floor, point.length, row(i), row(point.partner));
      lightest_[point.component] = std::min(lightest_[point.component], link);
    }
  }

  /// Looks for a link from this point that is the lightest yet out of its component.
  void search_from(int i) {
    PointState& point = points_[i];
    Link& lightest = lightest_[point.component];
    if (point.partner != kUnknown || point.floor > lightest.weight || point.is_copy) return;
    search_ = {tree_.points().row(i), point.core, point.component, row(i), lightest};
    with_columns(tree_.points().cols, [&](auto columns) { climb(point.leaf, columns); });
    lightest = search_.best;
    point.partner = search_.partner;
    point.floor = search_.floor;
    point.length = lightest.length;
    pace_.add(search_.measured, tree_.points().cols);
    measured_ += search_.measured;
    ++searches_;
  }

  void finish_round() {
    for (const Link& link : lightest_) {
      if (link.length < kInfinity && sets_.unite(link.low_row, link.high_row)) {
        links_.push_back(link);
      }
    }
  }

  bool due() { return pace_.due(); }
  bool pays() const {
    return measured_ <= kPayingShare * count(points_) * (searches_ + kGraceSearches);
  }

 private:
  struct PointState {
    double core = 0;
    /// No link from it out of its component weighs less. With a partner, that link's weight.
    double floor = 0;
    double length = 0;
    int partner = kUnknown;
    int component = 0;
    int leaf = 0;
    bool is_copy = false;
  };

  struct NodeState {
    double least_core = 0;
    int component = kMixed;
    /// Of a pile, only the first point is ever measured.
    int end = 0;
  };

  struct WayUp {
    int parent = 0;
    int sibling = 0;
  };

  struct Search {
    const double* x = nullptr;
    double core = 0;
    int component = 0;
    int row = 0;
    Link best;
    double floor = kInfinity;
    int partner = kUnknown;
    int measured = 0;
  };

  int row(int i) const { return tree_.order()[i]; }

  // The common case inline, for the innermost loops.
  double distance(double reduced) const {
    if (metric_.kind() == Metric::Kind::euclidean) return std::sqrt(reduced);
    return metric_.from_reduced(reduced);
  }

  // By the tie rule, the lowest of some equal rows gets every link of theirs.
  void join_pile(const KdTree::Node& pile) {
    for (int i = pile.begin + 1; i < pile.end; ++i) {
      sets_.unite(row(pile.begin), row(i));
      links_.emplace_back(points_[i].core, 0, row(pile.begin), row(i));
      points_[i].is_copy = true;
    }
  }

  void summarise(int node) {
    const auto [begin, end, left] = tree_.nodes()[node];
    NodeState& state = nodes_[node];
    const auto include = [&state](double core, int component) {
      state.least_core = std::min(state.least_core, core);
      if (component != state.component) state.component = kMixed;
    };
    state = {kInfinity, points_[begin].component, tree_.is_pile(node) ? begin + 1 : end};
    if (left == 0) {
      for (int i = begin; i < state.end; ++i) include(points_[i].core, points_[i].component);
    } else {
      for (const int child : {left, left + 1}) {
        include(nodes_[child].least_core, nodes_[child].component);
      }
    }
  }

  template <class Columns>
  double gap_to(int node, Columns columns) {
    ++search_.measured;
    return distance(metric_.reduced_gap(search_.x, tree_.low(node), tree_.high(node), columns));
  }

  // Starting at the point's own leaf finds a good link at once, and measures one box a level.
  template <class Columns>
  void climb(int leaf, Columns columns) {
    if (nodes_[leaf].component != search_.component) descend(leaf, columns);
    for (int node = leaf; node != 0; node = ways_up_[node].parent) {
      const int sibling = ways_up_[node].sibling;
      if (nodes_[sibling].component == search_.component) continue;
      if (may_improve(sibling, gap_to(sibling, columns))) descend(sibling, columns);
    }
  }

  template <class Columns>
  void descend(int node, Columns columns) {
    const int left = tree_.nodes()[node].left;
    if (left == 0) {
      scan_leaf(node, columns);
      return;
    }
    const double gaps[] = {gap_to(left, columns), gap_to(left + 1, columns)};
    const int nearer = gaps[1] < gaps[0] ? 1 : 0;
    if (may_improve(left + nearer, gaps[nearer])) descend(left + nearer, columns);
    if (may_improve(left + 1 - nearer, gaps[1 - nearer])) descend(left + 1 - nearer, columns);
  }

  bool may_improve(int node, double gap) {
    if (nodes_[node].component == search_.component) return false;
    const double weight = std::max(gap, std::max(search_.core, nodes_[node].least_core));
    const Link& best = search_.best;
    if (weight < best.weight || (weight == best.weight && gap <= best.length)) return true;
    search_.floor = std::min(search_.floor, weight);
    return false;
  }

  template <class Columns>
  void scan_leaf(int node, Columns columns) {
    const int begin = tree_.nodes()[node].begin;
    const int end = nodes_[node].end;
    const double* data = tree_.points().row(0);
    for (int i = begin; i < end; ++i) {
      if (points_[i].component == search_.component) continue;
      const double length = distance(metric_.reduced(search_.x, data + i * columns, columns));
      const double weight = std::max(length, std::max(search_.core, points_[i].core));
      search_.floor = std::min(search_.floor, weight);
      if (weight > search_.best.weight) continue;
      const Link link(weight, length, search_.row, row(i));
      if (!(link < search_.best)) continue;
      search_.best = link;
      search_.partner = i;
    }
    search_.measured += end - begin;
  }

  KdTree tree_;
  Metric metric_;
  std::vector<Link>& links_;
  DisjointSets sets_;
  std::vector<PointState> points_;
  std::vector<NodeState> nodes_;
  std::vector<WayUp> ways_up_;
  /// For each component, the lightest link out of it that this round has found.
  std::vector<Link> lightest_;
  Search search_;
  Pace pace_;
  double measured_ = 0;
  double searches_ = 0;
};

}  // namespace

Run boruvka(const Matrix& points, const Metric& metric, const std::vector<double>& cores,
            std::vector<Link>& links) {
  Forest forest(points, metric, cores, links);
  while (count(links) < points.rows - 1) {
    co_yield Checkpoint{1.0 * count(links) / points.rows};
    forest.start_round();
    for (int i = 0; i < points.rows; ++i) {
      forest.search_from(i);
      if (!forest.pays()) co_return;
      if (forest.due()) co_yield Checkpoint{};
    }
    forest.finish_round();
  }
}

}  // namespace cp::spanning
