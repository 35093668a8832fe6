#pragma once

#include <vector>

#include "ui/charts/chart.hpp"

namespace cp::inline ui {

/// Lays a tree out and draws it, without recursion. A branch too narrow to tell its children apart
/// is drawn as one stroke, so any number of leaves stays readable.
class Dendrogram {
 public:
  static constexpr float kNameLine = 12;

  Dendrogram(const Tree& tree, const ChartScale& scale);

  /// How many lines the leaves' names take turns on, so that each has room in a chart of this
  /// width. There are none if the leaves are too many to name.
  int name_lines(Painter& paint, const std::vector<std::string>& names, float width) const;
  /// Writes them under the scale's box, and returns what it wrote, from the left.
  std::string draw_names(Ui& ui, const std::vector<std::string>& names, int lines) const;
  void draw(Ui& ui, const Colours& colours) const;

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

}  // namespace cp::inline ui
