#pragma once

#include <vector>

#include "ui/charts/chart.hpp"

namespace cp {

/// Lays a tree out and draws it, without recursion. A branch too narrow to tell its children apart
/// is drawn as one stroke, so any number of leaves stays readable.
class Dendrogram {
 public:
  Dendrogram(const Tree& tree, const ChartScale& scale);

  /// Whether it has so few points that each is named, under the scale's box.
  bool names_leaves() const { return leaves_ > 1 && leaves_ <= 14 && tree_.leaf_of_row.empty(); }
  void draw(Ui& ui, const Colours& colours, const std::vector<std::string>& names) const;

  /// The merges that are on show, from the last back.
  int branches() const;
  Spot branch(int index) const;
  Spot spot_at(Pixel at) const;
  std::optional<Box> place_of(int row) const;

 private:
  struct Node {
    /// Its leaves' places, from the left.
    int first = 0;
    int leaves = 1;
    double x = 0;
    double height = 0;
  };

  Spot spot_of(int id) const;

  const Tree& tree_;
  const ChartScale& scale_;
  int leaves_;
  std::vector<Node> nodes_;
};

}  // namespace cp
