#pragma once

#include <vector>

#include "ui/charts/chart.hpp"

namespace cp {

/// Lays a tree out and draws it, without recursion. A branch too narrow to tell its children apart
/// is drawn as one stroke, so any number of leaves stays readable.
class Dendrogram {
 public:
  Dendrogram(const Tree& tree, const ChartScale& scale);

  void draw(Ui& ui, const Colours& colours) const;
  /// Shades the branch at a pixel, and returns its rows.
  std::vector<int> light(Ui& ui, Pixel at) const;

 private:
  struct Node {
    /// Its leaves' places, from the left.
    int first = 0;
    int leaves = 1;
    double x = 0;
    double height = 0;
  };

  const Tree& tree_;
  const ChartScale& scale_;
  int leaves_;
  std::vector<Node> nodes_;
};

}  // namespace cp
