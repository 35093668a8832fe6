// Grows the trees of an isolation forest, drawing what scikit-learn draws from the same seed.
#include <algorithm>
#include <climits>
#include <numeric>

#include "anomaly/isolation_forest/isolation_forest.hpp"
#include "core/pace.hpp"
#include "core/parameter.hpp"

namespace cp::inline anomaly {
namespace {

// Each share of the population has its own cheapest method.
std::vector<int> draw_distinct(int population, int wanted, RandomState& random) {
  const double share = 1.0 * wanted / population;
  std::vector<int> drawn;
  if (share <= 0.01) {
    std::vector<bool> taken(population);
    while (count(drawn) < wanted) {
      const int item = random.randint(population);
      if (!taken[item]) drawn.push_back(item);
      taken[item] = true;
    }
  } else if (share < 0.99) {
    drawn = random.permutation(population);
    drawn.resize(wanted);
  } else {
    drawn.resize(wanted);
    std::iota(drawn.begin(), drawn.end(), 0);
    for (int item = wanted; item < population; ++item) {
      const int place = random.randint(item + 1);
      if (place < wanted) drawn[place] = item;
    }
  }
  return drawn;
}

// A row that is drawn twice counts once.
std::vector<int> draw_with_replacement(int population, int draws, RandomState& random) {
  std::vector<bool> taken(population);
  std::vector<int> drawn;
  for (int i = 0; i < draws; ++i) {
    const int item = random.randint(population);
    if (!taken[item]) drawn.push_back(item);
    taken[item] = true;
  }
  return drawn;
}

class TreeGrower {
 public:
  TreeGrower(const Matrix& X, const IsolationOptions& options, std::uint32_t seed,
             IsolationForest& forest)
      : X_(X), nodes_(forest.nodes), height_(forest.height()) {
    RandomState random(seed);
    columns_ = draw_distinct(X.cols, options.columns, random);
    rows_ =
        (options.bootstrap ? draw_with_replacement : draw_distinct)(X.rows, options.rows, random);
    state_ = std::max(RandomState(RandomState(seed).randint(INT_MAX)).randint(INT_MAX), 1U);
    forest.roots.push_back(count(nodes_));
    nodes_.emplace_back();
    waiting_.push_back({forest.roots.back(), 0, count(rows_)});
  }

  bool done() const { return waiting_.empty(); }

  /// Cuts the next node, depth first, or leaves it a leaf. Returns how many rows it has.
  int grow() {
    Cell cell = waiting_.back();
    waiting_.pop_back();
    const int size = cell.end - cell.begin;
    IsolationForest::Node node{kInfinity, 0, cell.node, cell.depth + usual_path(size), size};
    if (size > 1 && cell.depth < height_ && choose_cut(cell, node)) {
      const auto right = std::partition(rows_.begin() + cell.begin, rows_.begin() + cell.end,
                                        [&](int row) { return X_(row, node.column) <= node.cut; });
      const int middle = static_cast<int>(right - rows_.begin());
      node.left = count(nodes_);
      nodes_.resize(nodes_.size() + 2);
      waiting_.push_back({node.left + 1, middle, cell.end, cell.depth + 1, cell.constants});
      waiting_.push_back({node.left, cell.begin, middle, cell.depth + 1, cell.constants});
    }
    nodes_[cell.node] = node;
    return size;
  }

 private:
  struct Cell {
    int node = 0;
    int begin = 0;
    int end = 0;
    int depth = 0;
    /// This many of the first `columns_` are known to be constant in it.
    int constants = 0;
  };

  // Marsaglia's xorshift, from 0 to INT_MAX.
  int draw() {
    state_ ^= state_ << 13U;
    state_ ^= state_ >> 17U;
    state_ ^= state_ << 5U;
    return static_cast<int>(state_ & INT_MAX);
  }

  // Draws columns without replacement until one varies.
  bool choose_cut(Cell& cell, IsolationForest::Node& node) {
    const int inherited = cell.constants;
    for (int skipped = 0; cell.constants < count(columns_);) {
      const int found = cell.constants - inherited;
      const int place = skipped + draw() % (count(columns_) - found - skipped);
      if (place < inherited) {
        ++skipped;
        continue;
      }
      int& column = columns_[place + found];
      double low = kInfinity;
      double high = -kInfinity;
      for (int i = cell.begin; i < cell.end; ++i) {
        low = std::min(low, X_(rows_[i], column));
        high = std::max(high, X_(rows_[i], column));
      }
      if (low == high) {
        std::swap(column, columns_[cell.constants++]);
        continue;
      }
      const double cut = low + (high - low) * draw() / INT_MAX;
      node.cut = cut < high ? cut : low;
      node.column = column;
      std::swap(column, columns_.back());
      return true;
    }
    return false;
  }

  const Matrix& X_;
  std::vector<IsolationForest::Node>& nodes_;
  int height_;
  std::vector<int> columns_;
  std::vector<int> rows_;
  std::vector<Cell> waiting_;
  std::uint32_t state_ = 1;
};

}  // namespace

Run grow_forest(const Matrix& X, IsolationOptions options, RandomState& random,
                IsolationForest& forest) {
  Pace pace;
  for (int tree = 0; tree < options.trees; ++tree) {
    TreeGrower grower(X, options, random.randint(INT_MAX), forest);
    pace.add(std::min(X.rows / 100, options.rows) * 100 + X.cols, 1);
    while (!grower.done()) {
      if (pace.due(16.0 * grower.grow())) co_yield Checkpoint{1.0 * tree / options.trees};
    }
  }
}

}  // namespace cp::inline anomaly
