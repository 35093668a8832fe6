#include "spatial/search/shrinking_tree.hpp"

#include <numeric>

#include "core/parameter.hpp"

namespace cp::inline spatial {

ShrinkingTree::ShrinkingTree(const KdTree& tree, const Metric& metric, double radius)
    : tree_(tree),
      metric_(metric),
      radius_(metric, radius, tree.points().cols),
      boxes_(count(tree.nodes()), 2 * tree.points().cols),
      left_over_(boxes_.rows),
      slots_(tree.points().rows) {
  std::iota(slots_.begin(), slots_.end(), 0);
  const int columns = tree.points().cols;
  for (int node = 0; node < boxes_.rows; ++node) {
    std::copy_n(tree.low(node), columns, boxes_.row(node));
    std::copy_n(tree.high(node), columns, boxes_.row(node) + columns);
    left_over_[node] = tree.nodes()[node].size();
  }
}

void ShrinkingTree::take_within(const double* query, std::vector<int>& rows, Pace& pace) {
  metric_.specialise(tree_.points().cols,
                     [&](auto columns) { take(0, {query, rows, pace}, columns); });
}

template <class Columns>
void ShrinkingTree::take(int node, const Search& search, Columns columns) {
  int& left_over = left_over_[node];
  if (left_over == 0) return;
  const double* low = boxes_.row(node);
  search.pace.add(2, columns);
  if (metric_.reduced_gap(search.query, low, low + columns, columns) > radius_.outer()) return;

  const int before = left_over;
  const auto [begin, end, left] = tree_.nodes()[node];
  if (left != 0) {
    take(left, search, columns);
    take(left + 1, search, columns);
    left_over = left_over_[left] + left_over_[left + 1];
  } else if (!tree_.is_pile(node) || radius_.holds(search.query, low, columns)) {
    search.pace.add(left_over, columns);
    for (int slot = begin + left_over - 1; slot >= begin; --slot) {
      if (!radius_.holds(search.query, tree_.points().row(slots_[slot]), columns)) continue;
      search.rows.push_back(tree_.order()[slots_[slot]]);
      slots_[slot] = slots_[begin + --left_over];
    }
  }
  if (left_over != before) refit(node);
}

// A node with nothing left gets an inside-out box, which adds nothing to its parent's.
void ShrinkingTree::refit(int node) {
  const int columns = tree_.points().cols;
  double* low = boxes_.row(node);
  double* high = low + columns;
  std::fill_n(low, columns, kInfinity);
  std::fill_n(high, columns, -kInfinity);
  const auto include = [=](const double* least, const double* most) {
    for (int j = 0; j < columns; ++j) {
      low[j] = std::min(low[j], least[j]);
      high[j] = std::max(high[j], most[j]);
    }
  };
  const auto [begin, end, left] = tree_.nodes()[node];
  if (left != 0) {
    for (const int child : {left, left + 1})
      include(boxes_.row(child), boxes_.row(child) + columns);
    return;
  }
  for (int slot = begin; slot < begin + left_over_[node]; ++slot) {
    const double* point = tree_.points().row(slots_[slot]);
    include(point, point);
  }
}

}  // namespace cp::inline spatial
