#include <algorithm>
#include <array>
#include <cmath>

#include "core/pace.hpp"
#include "reduce/manifold/tsne/tsne_closeness.hpp"
#include "reduce/manifold/tsne/tsne_forces.hpp"
#include "spatial/distance.hpp"
#include "spatial/search/kd_tree.hpp"

namespace cp::inline reduce {
namespace {

using simd::Pair;
using student::closeness;
using student::weight_of;

constexpr int kLeafSize = 16;
constexpr int kMostAxes = 3;
using Vector = std::array<double, kMostAxes>;

struct Cell {
  Vector centre{};
  /// Of a ball around the centre that holds its points.
  double radius = 0;
  /// The push of far cells on a point at the centre, and its derivative along each axis.
  Vector push{};
  std::array<Vector, kMostAxes> slope{};
};

/// A line is treated as a plane whose second axis is zero.
template <int kAxes>
class RepulsionWalk {
 public:
  RepulsionWalk(const Matrix& places, double angle)
      : tree_(places, kLeafSize),
        nodes_(tree_.nodes()),
        angle_(angle),
        cells_(nodes_.size()),
        places_(kAxes, places.rows + 1),
        pushes_(kAxes, places.rows + 1) {
    for (int i = 0; i < places.rows; ++i) {
      for (int a = 0; a < places.cols; ++a) places_(a, i) = tree_.points()(i, a);
    }
    for (int node = count(nodes_) - 1; node >= 0; --node) measure(node);
  }

  /// Works for a while, and says whether there is more to do.
  bool advance() {
    while (!pending_.empty() && !pace_.due()) {
      const auto [a, b] = pending_.back();
      pending_.pop_back();
      if (a == b) {
        meet_itself(a);
      } else {
        meet(a, b);
      }
    }
    return !pending_.empty();
  }

  void collect(Repulsion& result) {
    result = {Matrix(tree_.points().rows, tree_.points().cols), 2 * total_weight_};
    for (int node = 0; node < count(nodes_); ++node) {
      const auto [begin, end, left] = nodes_[node];
      if (left != 0) {
        hand_down(cells_[node], cells_[left]);
        hand_down(cells_[node], cells_[left + 1]);
        continue;
      }
      for (int i = begin; i < end; ++i) {
        const Vector far = push_at(cells_[node], place(i));
        for (int a = 0; a < result.pushes.cols; ++a) {
          result.pushes(tree_.order()[i], a) = pushes_(a, i) + far[a];
        }
      }
    }
  }

 private:
  Vector place(int i) const {
    Vector at{};
    for (int a = 0; a < kAxes; ++a) at[a] = places_(a, i);
    return at;
  }

  static double squared_between(const Vector& x, const Vector& y) {
    return squared_distance(x.data(), y.data(), kAxes);
  }

  void measure(int node) {
    const auto [begin, end, left] = nodes_[node];
    Cell& cell = cells_[node];
    // From the first point, so that equal points have a radius of exactly 0.
    cell.centre = place(begin);
    for (int a = 0; a < kAxes; ++a) {
      double total = 0;
      for (int i = begin; i < end; ++i) total += places_(a, i) - cell.centre[a];
      cell.centre[a] += total / (end - begin);
    }
    double furthest = 0;
    for (int i = begin; i < end; ++i) {
      furthest = std::max(furthest, squared_between(place(i), cell.centre));
    }
    cell.radius = std::sqrt(furthest);
  }

  void meet_itself(int node) {
    const auto [begin, end, left] = nodes_[node];
    if (cells_[node].radius == 0) {
      total_weight_ += (end - begin) * (end - begin - 1.0) / 2;
    } else if (left == 0) {
      for (int i = begin + 1; i < end; ++i) repel_points(i, i + 1, begin, i);
    } else {
      pending_.push_back({left, left + 1});
      pending_.push_back({left, left});
      pending_.push_back({left + 1, left + 1});
    }
  }

  void meet(int a, int b) {
    const double squared = squared_between(cells_[a].centre, cells_[b].centre);
    const double widths = 2 * (cells_[a].radius + cells_[b].radius);
    if (widths * widths <= angle_ * angle_ * squared) {
      repel_cells(a, b, squared);
    } else if (nodes_[a].is_leaf() && nodes_[b].is_leaf()) {
      repel_points(nodes_[a].begin, nodes_[a].end, nodes_[b].begin, nodes_[b].end);
    } else {
      const bool wider = cells_[a].radius > cells_[b].radius;
      if (nodes_[a].is_leaf() || (!nodes_[b].is_leaf() && !wider)) std::swap(a, b);
      pending_.push_back({nodes_[a].left, b});
      pending_.push_back({nodes_[a].left + 1, b});
    }
  }

  void repel_cells(int first, int second, double squared) {
    Cell& one = cells_[first];
    Cell& other = cells_[second];
    const double ones = nodes_[first].size();
    const double others = nodes_[second].size();
    const double near = closeness(squared, kAxes);
    const double weight = weight_of(near, kAxes);
    total_weight_ += ones * others * weight;
    const double strength = weight * near;
    const double fading = strength * near * (1 + 3.0 / degrees_of_freedom(kAxes));
    for (int a = 0; a < kAxes; ++a) {
      const double side = one.centre[a] - other.centre[a];
      one.push[a] += others * strength * side;
      other.push[a] -= ones * strength * side;
      for (int b = 0; b < kAxes; ++b) {
        const double slope =
            (a == b ? strength : 0) - fading * side * (one.centre[b] - other.centre[b]);
        one.slope[a][b] += others * slope;
        other.slope[a][b] += ones * slope;
      }
    }
    pace_.add(4, kAxes);
  }

  /// Every pair between two runs of points.
  void repel_points(int begin, int end, int other_begin, int other_end) {
    const int stride = places_.cols;
    const double* const places = places_.row(0);
    double* const pushes = pushes_.row(0);
    Pair total{};
    for (int j = other_begin; j < other_end; j += 2) {
      const Pair present{1, j + 1 < other_end ? 1.0 : 0.0};
      Pair others[kAxes];
      Pair recoil[kAxes] = {};
      for (int a = 0; a < kAxes; ++a) others[a] = simd::load(places + a * stride + j);
      for (int i = begin; i < end; ++i) {
        Pair sides[kAxes];
        for (int a = 0; a < kAxes; ++a) sides[a] = places[a * stride + i] - others[a];
        Pair squared = sides[0] * sides[0];
        for (int a = 1; a < kAxes; ++a) squared += sides[a] * sides[a];
        const Pair near = closeness(squared, kAxes);
        const Pair weight = present * weight_of(near, kAxes);
        total += weight;
        for (int a = 0; a < kAxes; ++a) {
          const Pair push = weight * near * sides[a];
          recoil[a] += push;
          pushes[a * stride + i] += simd::sum(push);
        }
      }
      for (int a = 0; a < kAxes; ++a) {
        simd::store(pushes + a * stride + j, simd::load(pushes + a * stride + j) - recoil[a]);
      }
    }
    total_weight_ += simd::sum(total);
    pace_.add((end - begin) * (other_end - other_begin), kAxes);
  }

  static Vector push_at(const Cell& cell, const Vector& at) {
    Vector push = cell.push;
    for (int a = 0; a < kAxes; ++a) {
      for (int b = 0; b < kAxes; ++b) push[a] += cell.slope[a][b] * (at[b] - cell.centre[b]);
    }
    return push;
  }

  static void hand_down(const Cell& parent, Cell& child) {
    const Vector push = push_at(parent, child.centre);
    for (int a = 0; a < kAxes; ++a) {
      child.push[a] += push[a];
      for (int b = 0; b < kAxes; ++b) child.slope[a][b] += parent.slope[a][b];
    }
  }

  KdTree tree_;
  const std::vector<KdTree::Node>& nodes_;
  double angle_;
  std::vector<Cell> cells_;
  /// A row an axis, in the tree's order, with a spare column for the second lane of an odd run.
  Matrix places_;
  Matrix pushes_;
  std::vector<std::array<int, 2>> pending_{{0, 0}};
  double total_weight_ = 0;
  Pace pace_;
};

template <int kAxes>
Run walk_tree(const Matrix& places, double angle, Repulsion& result) {
  RepulsionWalk<kAxes> walk(places, angle);
  while (walk.advance()) co_yield Checkpoint{};
  walk.collect(result);
}

}  // namespace

Run repulsion(const Matrix& places, double angle, Repulsion& result) {
  return places.cols == 3 ? walk_tree<3>(places, angle, result)
                          : walk_tree<2>(places, angle, result);
}

}  // namespace cp::inline reduce
