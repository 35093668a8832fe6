#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/message.hpp"

// Small charts and tables that stand beside the plot.
namespace cp {

struct Series {
  enum class Style : std::uint8_t { line, dots, bars, area };
  Style style = Style::line;
  /// Ascending.
  std::vector<double> x;
  /// Infinity reaches the top of the chart.
  std::vector<double> y;
  /// Cluster colours: one an item, one for all, or empty for neutral.
  std::vector<int> labels;
  /// The point that each item stands for, lit on hover; or empty.
  std::vector<int> rows;
  /// For the legend; may be empty.
  Message name;

  auto fields() { return std::tie(style, x, y, labels, rows, name); }
};

/// A dashed line across a chart.
struct Guide {
  double at = 0;
  Message label;
  /// The parameter that dragging the line sets; empty if it is fixed.
  std::string parameter;
  bool vertical = false;

  auto fields() { return std::tie(at, label, parameter, vertical); }
};

/// A dendrogram, numbered as SciPy does: leaves first, then node `leaves + i` for merge i.
struct Tree {
  struct Merge {
    int left = 0;
    int right = 0;
    double height = 0;
    int label = -1;
    /// One that has not happened yet keeps its place but is not drawn.
    bool shown = true;

    auto fields() { return std::tie(left, right, height, label, shown); }
  };
  /// One fewer than the leaves.
  std::vector<Merge> merges;
  /// The leaf that holds each point; empty if leaf i is point i.
  std::vector<int> leaf_of_row;
  /// The merge that the sentence speaks of, or -1.
  int current = -1;

  auto fields() { return std::tie(merges, leaf_of_row, current); }
};

struct Chart {
  /// Its name in the `panels` attribute. Its title is the text `panel.<id>`.
  std::string id;
  Message caption;
  std::vector<Series> series;
  std::vector<Guide> guides;
  Tree tree;

  auto fields() { return std::tie(id, caption, series, guides, tree); }
};

/// A named number, such as "Inertia 211.6". Its name is the text `key`.
struct Figure {
  std::string key;
  Value value;

  auto fields() { return std::tie(key, value); }
};

}  // namespace cp
