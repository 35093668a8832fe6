#include <array>

#include "core/pace.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/spanning/disjoint_sets.hpp"
#include "spatial/spanning/spanning_link.hpp"

namespace cp::inline spatial::spanning {
namespace {

using simd::Pair;

constexpr int kMixed = -1;
constexpr int kUnknown = -1;
// The tree pays while a search measures less than this share of the points, on average.
constexpr double kPayingShare = 1.0 / 12;
// Keeps a few hard searches at the start from deciding that.
constexpr int kGraceSearches = 64;
constexpr double kBeyondRounding = 1 + 1e-12;

Pair least_lane(Pair pair) {
  return simd::min(pair, simd::swapped(pair));
}

/// Components that grow round by round. Points are numbered in the k-d tree's order.
class Forest {
 public:
  Forest(const NeighbourIndex& index, const std::vector<double>& cores, std::vector<Link>& links)
      : tree_(index.tree()),
        metric_(index.metric()),
        cores_(cores),
        links_(links),
        sets_(count(cores)),
        points_(cores.size()),
        rows_(tree_.order().begin(), tree_.order().end()),
        components_(cores.size()),
        nodes_(tree_.nodes().size()),
        lightest_(cores.size()),
        trial_(tree_.points()) {
    for (int node = count(nodes_) - 1; node >= 0; --node) {
      const auto [begin, end, left] = tree_.nodes()[node];
      double& least_core = nodes_[node].least_core;
      if (left != 0) {
        nodes_[left].parent = nodes_[left + 1].parent = node;
        least_core = std::min(nodes_[left].least_core, nodes_[left + 1].least_core);
        continue;
      }
      for (int i = begin; i < end; ++i) {
        points_[i] = {.floor = cores[i], .leaf = node};
        least_core = std::min(least_core, cores[i]);
      }
      nodes_[node].end = tree_.is_pile(node) ? begin + 1 : end;
      join_copies(begin, nodes_[node].end, end);
    }
  }

  void find_components() {
    for (int i = 0; i < count(points_); ++i) components_[i] = sets_.find(row(i));
    for (int node = count(nodes_) - 1; node >= 0; --node) {
      const auto [begin, end, left] = tree_.nodes()[node];
      int mixed = left != 0 && nodes_[left].component != nodes_[left + 1].component ? 1 : 0;
      for (int i = begin; i < nodes_[node].end; ++i) mixed |= component(i) ^ component(begin);
      nodes_[node].component = mixed != 0  ? kMixed
                               : left != 0 ? nodes_[left].component
                                           : component(begin);
    }
  }

  /// A partner that is still outside is still the best, because components only grow.
  void recall_partners() {
    for (int i = 0; i < count(points_); ++i) {
      int& partner = points_[i].partner;
      if (partner == kUnknown) continue;
      if (sets_.find(partner) == component(i)) {
        partner = kUnknown;
      } else {
        propose(i);
      }
    }
  }

  /// Looks for a link from this point that is the lightest yet out of its component.
  void search_from(int i) {
    PointState& point = points_[i];
    const Link& lightest = lightest_[component(i)];
    if (point.partner != kUnknown || point.floor > lightest.weight || point.leaf == kUnknown)
      return;
    search_ = {.core = simd::splat(cores_[i]),
               .weight = lightest.weight,
               .length = lightest.length,
               .x = tree_.points().row(i),
               .component = component(i)};
    metric_.specialise(tree_.points().cols, [&](auto columns) { climb(point.leaf, columns); });
    point.floor = search_.floor[0];
    if (search_.row < kInfinity) {
      point.partner = static_cast<int>(search_.row);
      point.length = search_.length;
      propose(i);
    }
    pace_.add(search_.measured, tree_.points().cols);
    trial_.debt.add(search_.measured, tree_.points().cols);
    measured_ += search_.measured;
    ++searches_;
  }

  void join_components() {
    for (Link& link : lightest_) {
      if (link.length < kInfinity && sets_.unite(link.low_row, link.high_row)) {
        links_.push_back(link);
      }
      link = {};
    }
  }

  bool due() { return pace_.due(); }
  bool pays() {
    if (can_screen(metric_, tree_.points().cols)) return !trial_.is_lost();
    return measured_ <= kPayingShare * count(points_) * (searches_ + kGraceSearches);
  }

 private:
  struct PointState {
    /// No link from it out of its component weighs less. With a partner, that link's weight.
    double floor = 0;
    double length = 0;
    /// A row.
    int partner = kUnknown;
    /// Unknown for all but the first point of a pile, which alone is measured.
    int leaf = 0;
  };

  struct NodeState {
    double least_core = kInfinity;
    int component = kMixed;
    int parent = 0;
    /// Of a leaf, where the points to measure end.
    int end = 0;
  };

  struct Search {
    Pair core;
    Pair floor = simd::splat(kInfinity);
    /// The best link so far, and the row at its other end once it starts at this point.
    double weight = 0;
    double length = 0;
    double row = kInfinity;
    const double* x = nullptr;
    int component = 0;
    int measured = 0;
  };

  int row(int i) const { return tree_.order()[i]; }
  int component(int i) const { return components_[i]; }

  template <class Columns>
  Pair distances(Pair reduced, Columns /*columns*/) const {
    if (kIsPlane<Columns> || metric_.kind() == Metric::Kind::euclidean) return simd::sqrt(reduced);
    return Pair{metric_.from_reduced(reduced[0]), metric_.from_reduced(reduced[1])};
  }

  // By the tie rule, the lowest of some equal rows gets every link of theirs.
  void join_copies(int original, int begin, int end) {
    for (int i = begin; i < end; ++i) {
      sets_.unite(row(original), row(i));
      links_.emplace_back(cores_[i], 0, row(original), row(i));
      points_[i].leaf = kUnknown;
    }
  }

  void propose(int i) {
    const PointState& point = points_[i];
    Link& lightest = lightest_[component(i)];
    lightest = std::min(lightest, Link(point.floor, point.length, row(i), point.partner));
  }

  template <class Columns>
  double reduced_gap(int node, Columns columns) {
    ++search_.measured;
    return metric_.reduced_gap(search_.x, tree_.low(node), tree_.high(node), columns);
  }

  // Starting at the point's own leaf finds a good link at once, and measures one box a level.
  template <class Columns>
  void climb(int leaf, Columns columns) {
    if (nodes_[leaf].component != search_.component) descend(leaf, columns);
    Pair least_beyond = simd::splat(kInfinity);
    for (int node = leaf; node != 0; node = nodes_[node].parent) {
      // Left children have odd numbers.
      const int sibling = ((node - 1) ^ 1) + 1;
      if (nodes_[sibling].component == search_.component) continue;
      const Pair gap = simd::splat(reduced_gap(sibling, columns));
      // Most are plainly too far, and need no square root of their own.
      if (kIsPlane<Columns> && gap[0] > search_.weight * search_.weight * kBeyondRounding) {
        least_beyond = simd::min(least_beyond, gap);
      } else if (may_improve(sibling, distances(gap, columns)[0])) {
        descend(sibling, columns);
      }
    }
    search_.floor = simd::min(search_.floor, simd::max(search_.core, simd::sqrt(least_beyond)));
  }

  template <class Columns>
  void descend(int node, Columns columns) {
    const int left = tree_.nodes()[node].left;
    if (left == 0) {
      scan_leaf(node, columns);
      return;
    }
    const Pair both =
        distances(Pair{reduced_gap(left, columns), reduced_gap(left + 1, columns)}, columns);
    const double gaps[] = {both[0], both[1]};
    const int nearer = gaps[1] < gaps[0] ? 1 : 0;
    if (may_improve(left + nearer, gaps[nearer])) descend(left + nearer, columns);
    if (may_improve(left + 1 - nearer, gaps[1 - nearer])) descend(left + 1 - nearer, columns);
  }

  bool may_improve(int node, double gap) {
    if (nodes_[node].component == search_.component) return false;
    const Pair weight =
        simd::max(simd::splat(gap), simd::max(search_.core, simd::splat(nodes_[node].least_core)));
    if (weight[0] <= search_.weight && (weight[0] < search_.weight || gap <= search_.length))
      return true;
    search_.floor = simd::min(search_.floor, weight);
    return false;
  }

  // It may borrow points from beside the leaf, which does no harm. In the plane it always reads as
  // many as a leaf can hold, so that no branch depends on the size.
  template <class Columns>
  void scan_leaf(int node, Columns columns) {
    const int begin = tree_.nodes()[node].begin;
    const int pairs =
        (kIsPlane<Columns> ? KdTree::kUsualLeafSize : nodes_[node].end - begin + 1) / 2;
    const int first = std::min(begin, count(points_) - 2 * pairs);
    const double* data = tree_.points().row(first);
    const double* cores = &cores_[first];
    const int* components = &components_[first];
    const Pair none = simd::splat(kInfinity);
    const Search search = search_;
    search_.measured += 2 * pairs;

    Pair lengths[NeighbourIndex::kLargestLeaf / 2];
    Pair weights[NeighbourIndex::kLargestLeaf / 2];
    Pair weight = none;
    for (int i = 0; i < pairs; ++i) {
      const simd::Mask is_own =
          simd::Mask{components[2 * i], components[2 * i + 1]} == search.component;
      lengths[i] =
          distances(metric_.reduced_to_two(search.x, data + 2 * i * columns, columns), columns);
      weights[i] =
          simd::max(lengths[i], is_own ? none : simd::max(search.core, simd::load(cores + 2 * i)));
      weight = simd::min(weight, weights[i]);
    }
    weight = least_lane(weight);
    search_.floor = simd::min(search.floor, weight);
    if (weight[0] > search.weight || weight[0] == kInfinity) return;

    Pair length = none;
    for (int i = 0; i < pairs; ++i) {
      lengths[i] = weights[i] == weight ? lengths[i] : none;
      length = simd::min(length, lengths[i]);
    }
    length = least_lane(length);
    const double* rows = &rows_[first];
    Pair row = none;
    for (int i = 0; i < pairs; ++i)
      row = simd::min(row, lengths[i] == length ? simd::load(rows + 2 * i) : none);
    row = least_lane(row);
    const std::array<double, 3> found{weight[0], length[0], row[0]};
    if (found >= std::array{search.weight, search.length, search.row}) return;
    search_.weight = weight[0];
    search_.length = length[0];
    search_.row = row[0];
  }

  const KdTree& tree_;
  Metric metric_;
  const std::vector<double>& cores_;
  std::vector<Link>& links_;
  DisjointSets sets_;
  std::vector<PointState> points_;
  std::vector<double> rows_;
  std::vector<int> components_;
  std::vector<NodeState> nodes_;
  /// For each component, the lightest link out of it that this round has found.
  std::vector<Link> lightest_;
  TreeTrial trial_;
  Search search_;
  Pace pace_;
  double measured_ = 0;
  double searches_ = 0;
};

}  // namespace

Run boruvka(const NeighbourIndex& index, const std::vector<double>& cores,
            std::vector<Link>& links) {
  const int rows = count(cores);
  if (rows <= NeighbourIndex::kLargestLeaf) co_return;
  Forest forest(index, cores, links);
  while (count(links) < rows - 1) {
    co_yield Checkpoint{1.0 * count(links) / rows};
    forest.find_components();
    co_yield Checkpoint{};
    forest.recall_partners();
    for (int i = 0; i < rows; ++i) {
      forest.search_from(i);
      if (!forest.pays()) co_return;
      if (forest.due()) co_yield Checkpoint{};
    }
    forest.join_components();
  }
}

}  // namespace cp::inline spatial::spanning
