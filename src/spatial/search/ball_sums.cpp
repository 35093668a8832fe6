#include "spatial/search/ball_sums.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

#include "spatial/distance.hpp"

namespace cp::inline spatial {

using simd::Pair;

template <class Width>
void BallSums::sum_leaf(int node, const double* place, double limit, Width width, double* sums) {
  const auto [begin, end] = points_.slots[node];
  const double* weights = points_.weights.data();
  const PointColumns& columns = points_.columns;
  Pair total{};
  if constexpr (std::is_same_v<Width, int>) {
    double* inside = inside_.data();
    columns.reduced_from(place, begin, end, inside);
    for (int i = begin; i < end; i += 2) {
      const Pair weight = simd::load(inside + i) <= limit ? simd::load(weights + i) : Pair{};
      simd::store(inside + i, weight);
      total += weight;
    }
    for (int j = 0; j < width; ++j) {
      const double* column = columns.column(j);
      Pair sum{};
      for (int i = begin; i < end; i += 2) sum += simd::load(inside + i) * simd::load(column + i);
      sums[j] = simd::sum(sum);
    }
  } else {
    // In the plane, everything fits in registers, and one pass does.
    const double* xs = columns.column(0);
    const double* ys = columns.column(1);
    Pair sum_x{};
    Pair sum_y{};
    for (int i = begin; i < end; i += 2) {
      const Pair x = simd::load(xs + i);
      const Pair y = simd::load(ys + i);
      const Pair squared = (x - place[0]) * (x - place[0]) + (y - place[1]) * (y - place[1]);
      const Pair weight = squared <= limit ? simd::load(weights + i) : Pair{};
      sum_x += weight * x;
      sum_y += weight * y;
      total += weight;
    }
    sums[0] = simd::sum(sum_x);
    sums[1] = simd::sum(sum_y);
  }
  sums[width] = simd::sum(total);
}

// Returns where the node's sums are. It may write to `spare`, and to the rows after it.
template <class Width>
[[gnu::noinline]] const double* BallSums::sum_node(int node, const double* place, Width width,
                                                   double* spare) {
  const KdTree& tree = points_.tree;
  const int left = tree.nodes()[node].left;
  if (left == 0) {
    sum_leaf(node, place, squared_radius_, width, spare);
    pace_.add(tree.nodes()[node].size(), width);
    return spare;
  }
  const auto sum_child = [&](int child, double* room) -> const double* {
    const double* low = tree.low(child);
    const double* high = tree.high(child);
    if (Metric().reduced_gap(place, low, high, width) > radius_.outer()) return zeros_.data();
    if (Metric().reduced_span(place, low, high, width) <= radius_.inner())
      return stored_.row(child);
    return sum_node(child, place, width, room);
  };
  const double* first = sum_child(left, spare);
  const double* second = sum_child(left + 1, spare + width + 1);
  for (int j = 0; j <= width; ++j) spare[j] = first[j] + second[j];
  pace_.add(4, width);
  return spare;
}

BallSums::BallSums(WeightedTree points, double radius)
    : points_(std::move(points)),
      squared_radius_(radius * radius),
      radius_(Metric(), radius, points_.columns.columns()),
      stored_(count(points_.slots), points_.columns.columns() + 1),
      zeros_(stored_.cols),
      inside_(points_.weights.size()) {
  std::vector<int> levels(stored_.rows, 1);
  for (int node = stored_.rows - 1; node >= 0; --node) {
    const int left = points_.tree.nodes()[node].left;
    if (left == 0) {
      sum_leaf(node, points_.tree.low(node), std::numeric_limits<double>::infinity(),
               stored_.cols - 1, stored_.row(node));
      continue;
    }
    for (int j = 0; j < stored_.cols; ++j)
      stored_(node, j) = stored_(left, j) + stored_(left + 1, j);
    levels[node] = 1 + std::max(levels[left], levels[left + 1]);
  }
  partial_ = Matrix(levels[0], stored_.cols);
}

const double* BallSums::around(const double* place) {
  return with_columns(points_.columns.columns(),
                      [&](auto width) { return sum_node(0, place, width, partial_.row(0)); });
}

}  // namespace cp::inline spatial
