#include "spatial/search/neighbour_sets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/parameter.hpp"

namespace cp::inline spatial {
namespace {

using simd::Pair;

constexpr int kMostColumns = 3;
// A squared reach this much beyond the last answers is usually enough for the next.
constexpr double kSlack = 1.4;
constexpr int kMostTries = 10;
// With more equally distant candidates than this, an ordinary search is quicker.
constexpr int kMostSurplus = 16;

/// The rows of a leaf share one list of candidates: all that lie within a guessed reach of its box.
/// Each row then narrows a radius until it holds k of them, which takes no branch per candidate.
class LeafSearch {
 public:
  LeafSearch(const NeighbourIndex& index, int k, NeighbourTable& table)
      : index_(index),
        tree_(index.tree()),
        k_(k),
        capacity_(12 * k + 200),
        table_(table),
        places_(kMostColumns, capacity_ + 4),
        candidates_(capacity_ + 4),
        squares_(capacity_ + 4),
        chosen_(capacity_ + 4) {}

  void enter(int leaf) {
    leaf_ = leaf;
    reach_ = kSlack * std::exchange(widest_, 0);
    gathered_ = false;
  }

  /// Fills the table for a row of the leaf, given by its place in the tree.
  void answer(int place) {
    if (!gathered_) {
      size_ = 0;
      gathered_ = gather(0);
      std::fill_n(places_.row(0) + size_, 4, kInfinity);
    }
    const bool chosen = gathered_ && choose(place);
    if (!chosen) search(place);
    const double radius = table_.distances(tree_.order()[place], k_ - 1);
    const double squared = radius * radius;
    widest_ = std::max(widest_, squared);
    if (chosen) return;
    reach_ = kSlack * squared;
    gathered_ = false;
  }

 private:
  /// False if there are too many.
  bool gather(int node) {
    const int columns = tree_.points().cols;
    const double* low = tree_.low(leaf_);
    const double* high = tree_.high(leaf_);
    const Metric metric;
    if (metric.reduced_gap(low, high, tree_.low(node), tree_.high(node), columns) > reach_) {
      return true;
    }
    const auto [begin, end, left] = tree_.nodes()[node];
    if (left != 0) return gather(left) && gather(left + 1);
    if (size_ + end - begin > capacity_) return false;
    with_columns(columns, [&](auto known_columns) {
      int size = size_;
      for (int i = begin; i < end; ++i) {
        const double* x = tree_.points().row(i);
        for (int j = 0; j < known_columns; ++j) places_(j, size) = x[j];
        candidates_[size] = tree_.order()[i];
        if (node == leaf_ && i == begin) first_own_ = size;
        size += metric.reduced_gap(x, low, high, known_columns) <= reach_ ? 1 : 0;
      }
      size_ = size;
    });
    return true;
  }

  void measure(int place) {
    const double* x = tree_.points().row(place);
    with_columns(tree_.points().cols, [&, size = size_, out = squares_.data()](auto columns) {
      const double* places = places_.row(0);
      const int stride = places_.cols;
      for (int i = 0; i < size + 3; i += 2) {
        Pair total{};
        for (int j = 0; j < columns; ++j) {
          const Pair side = simd::load(places + j * stride + i) - x[j];
          total += side * side;
        }
        simd::store(out + i, total);
      }
    });
    squares_[first_own_ + place - tree_.nodes()[leaf_].begin] = kInfinity;
  }

  int count_within(double limit) const {
    simd::Mask held{};
    for (int i = 0; i < size_; i += 4) {
      held -= (simd::load(&squares_[i]) <= limit) + (simd::load(&squares_[i + 2]) <= limit);
    }
    return static_cast<int>(held[0] + held[1]);
  }

  /// A squared radius that holds k candidates, or as few more as some tries can find.
  double narrow(int held) const {
    double low = 0;
    double high = reach_;
    int held_low = 0;
    for (int tries = 0; held > k_ + 1 && tries < kMostTries; ++tries) {
      const double middle = low + (high - low) * (k_ + 0.5 - held_low) / (held - held_low);
      const int within = count_within(middle);
      (within < k_ ? low : high) = middle;
      (within < k_ ? held_low : held) = within;
    }
    return high;
  }

  /// The farthest of the first `size` chosen; of equals, the higher row.
  int farthest(int size) const {
    double most = 0;
    for (int i = 0; i < size; ++i) most = std::max(most, chosen_[i].distance);
    int place = 0;
    int row = -1;
    for (int i = 0; i < size; ++i) {
      if (chosen_[i].distance != most || chosen_[i].row < row) continue;
      place = i;
      row = chosen_[i].row;
    }
    return place;
  }

  /// False if the candidates do not settle it.
  bool choose(int place) {
    measure(place);
    const int held = count_within(reach_);
    if (held < k_) return false;
    const double limit = narrow(held);
    Neighbour* chosen = chosen_.data();
    const double* squares = squares_.data();
    const int* candidates = candidates_.data();
    int size = 0;
    for (int i = 0, end = size_; i < end; ++i) {
      chosen[size] = {squares[i], candidates[i]};
      size += squares[i] <= limit ? 1 : 0;
    }
    if (size > k_ + kMostSurplus) return false;
    for (; size >= k_; --size) std::swap(chosen[farthest(size)], chosen[size - 1]);
    const int row = tree_.order()[place];
    double* distances = table_.distances.row(row);
    int* rows = &table_.rows[row * k_];
    for (int i = 0, end = k_; i < end; ++i) {
      distances[i] = std::sqrt(chosen[i].distance);
      rows[i] = chosen[i].row;
    }
    return true;
  }

  void search(int place) {
    const int row = tree_.order()[place];
    int rank = 0;
    for (const Neighbour& neighbour : index_.nearest(tree_.points().row(place), k_ + 1)) {
      if (neighbour.row == row || rank == k_) continue;
      table_.distances(row, rank) = neighbour.distance;
      table_.rows[row * k_ + rank++] = neighbour.row;
    }
  }

  const NeighbourIndex& index_;
  const KdTree& tree_;
  int k_;
  int capacity_;
  NeighbourTable& table_;
  int leaf_ = 0;
  /// Both are squared: the guess, and the largest answer in this leaf so far.
  double reach_ = 0;
  double widest_ = 0;
  bool gathered_ = false;
  int size_ = 0;
  /// Where the leaf's own rows start among the candidates.
  int first_own_ = 0;
  /// The candidates, column by column, then some that are infinitely far.
  Matrix places_;
  std::vector<int> candidates_;
  std::vector<double> squares_;
  std::vector<Neighbour> chosen_;
};

}  // namespace

Run neighbour_sets(const NeighbourIndex& index, int k, NeighbourTable& table) {
  const KdTree& tree = index.tree();
  const int rows = tree.points().rows;
  if (index.metric().kind() != Metric::Kind::euclidean || tree.points().cols > kMostColumns) {
    co_await index.all_nearest(k, table);
    co_return;
  }
  co_await resize_table(rows, k, table);
  LeafSearch search(index, k, table);
  Pace pace;
  // Depth first, so that each leaf lies beside the one that its guess comes from.
  for (std::vector<int> waiting{0}; !waiting.empty();) {
    const int node = waiting.back();
    waiting.pop_back();
    const auto [begin, end, left] = tree.nodes()[node];
    if (left != 0) {
      waiting.insert(waiting.end(), {left + 1, left});
      continue;
    }
    search.enter(node);
    for (int place = begin; place < end; ++place) {
      search.answer(place);
      if (pace.due(50.0 * k)) co_yield Checkpoint{1.0 * place / rows};
    }
  }
}

}  // namespace cp::inline spatial
