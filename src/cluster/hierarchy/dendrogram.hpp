#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cluster/hierarchy/cut.hpp"
#include "core/story.hpp"

namespace cp::inline cluster {

/// A cut tree as stories show it. A *stage* is the number of its merges that hold.
class StagedTree {
 public:
  /// The child that shares a node's colour.
  enum class Heir : std::uint8_t { larger, left };

  StagedTree(CutTree tree, Heir heir);

  int rows() const { return count(order_); }
  int clusters() const { return tree_.clusters; }
  int cut_stage() const { return rows() - clusters(); }
  const Merge& merge(int i) const { return tree_.merges[i]; }
  int size(int node) const { return node < rows() ? 1 : merge(node - rows()).size; }
  /// The rows from left to right. Each node's are adjacent, from `first_place(node)`.
  const std::vector<int>& order() const { return order_; }
  int first_place(int node) const { return first_places_[node]; }
  std::span<const int> members(int node) const;
  /// The final label for the clusters at the cut, and for their heirs and ancestors.
  int colour(int node) const { return colours_[node]; }

  /// The nodes that are clusters at a stage.
  std::vector<int> nodes_at(int stage) const;
  /// Before the cut, a point that is still alone is unassigned.
  std::vector<int> labels_at(int stage) const;
  /// Draws the merges from `first_shown` up to `end_shown`, in the colours of a stage.
  Chart chart(int stage, int first_shown, int end_shown, int current) const;

  /// The last step of a story: the whole tree and its cut.
  Frame result() const;
  Message result_message() const;

 private:
  double cut_height() const;
  void choose_colours(Heir heir);

  CutTree tree_;
  std::vector<int> order_;
  std::vector<int> first_places_;
  std::vector<int> colours_;
};

}  // namespace cp::inline cluster
