// A pair belongs to no minimum spanning tree if it is heavier than its *bottleneck*: the heaviest
// link on the path between its rows, in any other tree. So the tree of the pairs seen so far sieves
// those that follow, and only a few for each row are ever measured.
#include <bit>
#include <numeric>

#include "spatial/pairs/close_pairs.hpp"
#include "spatial/spanning/disjoint_sets.hpp"
#include "spatial/spanning/spanning_link.hpp"

namespace cp::inline spatial::spanning {
namespace {

/// The tree is made again after so many pairs for each row, even if few of them were kept.
constexpr int kMostOffersPerRow = 16;

/// Points in a line, in which each cluster of the tree's hierarchy is one stretch.
struct Line {
  explicit Line(int rows) : sets(rows), first(rows), last(rows), next(rows, -1), ranks(rows) {
    std::iota(first.begin(), first.end(), 0);
    last = first;
  }

  DisjointSets sets;
  /// For the point that stands for a set.
  std::vector<int> first;
  std::vector<int> last;
  /// For each point, the one after it, and the rank of the link that put it there.
  std::vector<int> next;
  std::vector<int> ranks;
};

/// Points are numbered in the k-d tree's order, and rows as they were given.
class Sieve {
 public:
  Sieve(const NeighbourIndex& index, const std::vector<double>& cores, std::vector<Link> links)
      : screen(index.tree().points()),
        reaches(cores.size()),
        points_(index.tree().points()),
        rows_(index.tree().order()),
        metric_(index.metric()),
        cores_(cores),
        kept_(std::move(links)),
        point_of_row_(cores.size()),
        positions_(cores.size()) {
    for (int point = 0; point < points_.rows; ++point) point_of_row_[rows_[point]] = point;
    make_tree();
  }

  void offer(const ClosePairs& pairs) {
    for (int i = 0; i < count(pairs.floors); ++i) {
      offer(pairs.queries[i], pairs.points[i], std::max(pairs.floors[i], 0.0));
      const bool is_stale = ++offers_ / kMostOffersPerRow > points_.rows && !kept_.empty();
      if (is_stale || 2 * count(kept_) > points_.rows) make_tree();
    }
  }

  /// Kruskal's algorithm, over the last tree and the links kept since.
  void make_tree() {
    std::sort(kept_.begin(), kept_.end());
    std::vector<Link> links(tree.size() + kept_.size());
    std::merge(tree.begin(), tree.end(), kept_.begin(), kept_.end(), links.begin());
    tree.clear();
    kept_.clear();
    lengths_.clear();
    offers_ = 0;
    std::ranges::fill(reaches, 0);
    Line line(points_.rows);
    for (const Link& link : links)
      join(line, point_of_row_[link.low_row], point_of_row_[link.high_row], link);
    // What is still apart is joined by links that any pair beats.
    for (int point = 1; count(tree) < points_.rows - 1; ++point)
      join(line, 0, point, {kInfinity, kInfinity, rows_[0], rows_[point]});
    index_bottlenecks(line);
  }

  const Screen screen;
  /// Any pair's bottleneck is within the reach of one of its points.
  std::vector<double> reaches;
  /// Lightest first.
  std::vector<Link> tree;

 private:
  Link link(int a, int b, double reduced) const {
    const double length = metric_.from_reduced(reduced);
    return {std::max(length, std::max(cores_[a], cores_[b])), length, rows_[a], rows_[b]};
  }

  void offer(int a, int b, double floor) {
    const auto [from, to] = std::minmax(positions_[a], positions_[b]);
    const int level = std::bit_width(static_cast<unsigned>(to - from)) - 1;
    const int* ranks = heaviest_[level].data();
    const int rank = std::max(ranks[from], ranks[to - (1 << level)]);
    if (floor > lengths_[rank] || tree[rank] < link(a, b, floor * floor)) return;
    const Link found = link(a, b, squared_distance(points_.row(a), points_.row(b), points_.cols));
    if (found < tree[rank]) kept_.push_back(found);
  }

  // Only the smaller side needs the reach, so a wild row widens none but its own.
  void join(Line& line, int a, int b, const Link& link) {
    int small = line.sets.find(a);
    int large = line.sets.find(b);
    if (small == large) return;
    if (line.sets.size_of(small) > line.sets.size_of(large)) std::swap(small, large);
    const double length =
        link.weight == kInfinity ? kInfinity : std::sqrt(metric_.to_reduced(link.weight));
    for (int point = line.first[small]; point >= 0; point = line.next[point])
      reaches[point] = length;
    line.next[line.last[large]] = line.first[small];
    line.ranks[line.last[large]] = count(tree);
    line.sets.unite(small, large);
    const int both = line.sets.find(large);
    line.first[both] = line.first[large];
    line.last[both] = line.last[small];
    tree.push_back(link);
    lengths_.push_back(length);
  }

  // A pair's bottleneck is the heaviest link between its two positions in the line.
  void index_bottlenecks(Line& line) {
    heaviest_.resize(std::bit_width(static_cast<unsigned>(points_.rows)));
    heaviest_[0].resize(points_.rows);
    for (int point = line.first[line.sets.find(0)], at = 0; point >= 0; point = line.next[point]) {
      heaviest_[0][at] = line.ranks[point];
      positions_[point] = at++;
    }
    for (int level = 1; level < count(heaviest_); ++level) {
      const int half = 1 << (level - 1);
      const std::vector<int>& below = heaviest_[level - 1];
      heaviest_[level].resize(below.size() - half);
      std::transform(below.begin() + half, below.end(), below.begin(), heaviest_[level].begin(),
                     [](int a, int b) { return std::max(a, b); });
    }
  }

  const Matrix& points_;
  const std::vector<int>& rows_;
  Metric metric_;
  const std::vector<double>& cores_;
  std::vector<Link> kept_;
  std::vector<int> point_of_row_;
  std::vector<int> positions_;
  /// The weights of the tree's links, as Euclidean distances between embedded points.
  std::vector<double> lengths_;
  /// At each level, the highest rank among the 2^level links from each position on.
  std::vector<std::vector<int>> heaviest_;
  int offers_ = 0;
};

}  // namespace

Run sieve(const NeighbourIndex& index, const std::vector<double>& cores, std::vector<Link>& links) {
  Sieve sieve(index, cores, std::move(links));
  co_await find_close_pairs(sieve.screen, sieve.screen, sieve.reaches,
                            [&](const ClosePairs& pairs) { sieve.offer(pairs); });
  sieve.make_tree();
  links = std::move(sieve.tree);
}

}  // namespace cp::inline spatial::spanning
