#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp::inline spatial {

/// A k-d tree with a tight box around each node, open for algorithms to walk as they need.
/// It splits the widest side of the box (in many columns, of a sample's), and is O(log n) deep on
/// any data, so recursion is safe.
class KdTree {
 public:
  struct Node {
    /// Its rows of `points()`.
    int begin = 0;
    int end = 0;
    /// Children come after their parent; the right one is `left + 1`. 0 for a leaf.
    int left = 0;

    bool is_leaf() const { return left == 0; }
    int size() const { return end - begin; }
  };

  static constexpr int kUsualLeafSize = 16;

  KdTree() = default;
  /// Builds it without a pause.
  explicit KdTree(Matrix X, int leaf_size = kUsualLeafSize);
  /// A leaf holds at most `leaf_size` points, unless they are all equal. `X` has a row or more.
  Run build(Matrix X, int leaf_size = kUsualLeafSize);

  /// The root is node 0.
  const std::vector<Node>& nodes() const { return nodes_; }
  const double* low(int node) const { return boxes_.row(node); }
  const double* high(int node) const { return boxes_.row(node) + points_.cols; }
  /// The rows of `X`, reordered so that each node's are adjacent.
  const Matrix& points() const { return points_; }
  /// For each row of `points()`, its row in `X`.
  const std::vector<int>& order() const { return order_; }
  /// Whether this leaf outgrew `leaf_size` because its points are all equal. Its rows then ascend.
  bool is_pile(int leaf) const { return nodes_[leaf].size() > leaf_size_; }

 private:
  bool split(int node, int depth);
  void fit_box(int node, int stride);
  void join_boxes(int node);
  int partition(int begin, int end, int column, double pivot);

  int leaf_size_ = 0;
  Matrix points_;
  std::vector<int> order_;
  std::vector<Node> nodes_;
  Matrix boxes_;
};

}  // namespace cp::inline spatial
