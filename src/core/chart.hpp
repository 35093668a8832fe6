#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/message.hpp"

// Small charts and tables that stand beside the plot.
namespace cp {

struct Series {
  /// `marked` is a line with a dot at each item. A `cloud` is a scatter of small dots in any order.
  enum class Style : std::uint8_t { line, dots, bars, area, marked, faint, dashed, cloud };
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
  /// The parameter, or the panel's option, that dragging the line sets; empty if it is fixed.
  std::string parameter;
  bool vertical = false;
  /// Whether it takes whole numbers only. A click anywhere in the chart then moves it.
  bool whole = false;

  auto fields() { return std::tie(at, label, parameter, vertical, whole); }
};

/// A filled shape that is symmetrical about `x`, such as a cluster of a condensed tree.
struct Icicle {
  double x = 0;
  /// From the top down: it is `widths[i]` wide between `levels[i]` and `levels[i + 1]`.
  std::vector<double> levels;
  std::vector<double> widths;
  /// The x of what it hangs from.
  double parent_x = 0;
  int label = -1;
  /// Its points are `Chart::rows` from `first` up to `last`.
  int first = 0;
  int last = 0;
  Message tip;

  auto fields() { return std::tie(x, levels, widths, parent_x, label, first, last, tip); }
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
  std::vector<Icicle> icicles;
  std::vector<int> rows;
  /// The axes' names; may be empty.
  Message x_name;
  Message y_name;
  /// Thumbnails stand side by side, without axes and at equal scale, each over its caption.
  enum class Size : std::uint8_t { full, thumbnail, chosen_thumbnail };
  Size size = Size::full;

  auto fields() {
    return std::tie(id, caption, series, guides, tree, icicles, rows, x_name, y_name, size);
  }
};

/// A named number, such as "Inertia 211.6". Its name is the text `key`.
struct Figure {
  std::string key;
  Value value;

  auto fields() { return std::tie(key, value); }
};

}  // namespace cp
