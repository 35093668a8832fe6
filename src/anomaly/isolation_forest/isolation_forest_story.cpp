#include <algorithm>
#include <cmath>

#include "anomaly/isolation_forest/isolation_forest.hpp"

namespace cp::inline anomaly {
namespace {

/// Follows the oddest point and then a typical one, each down a tree that is typical for it.
class IsolationPrelude final : public Prelude {
 public:
  IsolationPrelude(std::shared_ptr<const Detection> detection, IsolationForest forest)
      : detection_(std::move(detection)),
        forest_(std::move(forest)),
        odd_(walk_of(detection_->oddest_row())),
        typical_(walk_of(detection_->typical_row())) {}

  int steps() const override { return count(odd_.nodes) + count(typical_.nodes) + 1; }

  Caption caption(int step) const override {
    if (step == steps()) {
      return {{"isolation-forest.step.mean",
               {{"trees", count(forest_.roots)},
                {"odd", odd_.row},
                {"odd_path", odd_.mean_path},
                {"typical", typical_.row},
                {"typical_path", typical_.mean_path}}},
              3};
    }
    const auto [walk, cuts] = place_of(step);
    const IsolationForest::Node& node = forest_.nodes[walk.nodes[cuts]];
    Record values{{"row", walk.row}, {"tree", walk.tree}, {"size", node.size}, {"cuts", cuts}};
    if (cuts == 0) {
      return {{step == 1 ? "isolation-forest.step.odd" : "isolation-forest.step.typical", values},
              1};
    }
    const IsolationForest::Node& parent = forest_.nodes[walk.nodes[cuts - 1]];
    values.merge({{"column", parent.column}, {"at", parent.cut}, {"path", node.path}});
    if (cuts + 1 < count(walk.nodes)) return {{"isolation-forest.step.cut", values}, 2};
    return {{node.size == 1 ? "isolation-forest.step.alone" : "isolation-forest.step.stop", values},
            2};
  }

  Frame frame(int step) const override {
    Frame frame;
    decorate(frame);
    if (step == steps()) {
      frame.marks.highlighted = {odd_.row, typical_.row};
      frame.marks.segments = {cuts_of(odd_, count(odd_.nodes) - 1),
                              cuts_of(typical_, count(typical_.nodes) - 1)};
      return frame;
    }
    const auto [walk, cuts] = place_of(step);
    for (int row = 0; row < X().rows; ++row) {
      int at = walk.nodes[0];
      for (int cut = 0; cut < cuts; ++cut) at = forest_.nodes[at].child(X().row(row));
      frame.labels.push_back(at == walk.nodes[cuts] ? 0 : kUnassigned);
    }
    frame.marks.highlighted = {walk.row};
    const Segments lines = cuts_of(walk, cuts);
    frame.marks.segments.push_back(lines);
    if (const int ends = lines.ends.rows; ends > 0) {
      const std::vector<int> newest{ends - 2, ends - 1};
      frame.marks.segments.push_back({take_rows(lines.ends, newest), {}, Segments::Style::strong});
    }
    frame.figures.push_back({"isolation-forest.figure.cuts", cuts});
    return frame;
  }

  void decorate(Frame& frame) const override {
    frame.figures.push_back({"isolation-forest.figure.trees", count(forest_.roots)});
  }

  Marks explain(int row) const override {
    const Walk walk = walk_of(row);
    return {.segments = {cuts_of(walk, count(walk.nodes) - 1)}};
  }

 private:
  struct Walk {
    int row = 0;
    int tree = 0;
    double mean_path = 0;
    std::vector<int> nodes;
  };

  const Matrix& X() const { return *detection_->X; }

  Walk walk_of(int row) const {
    Walk walk{row};
    std::vector<double> paths(forest_.roots.size());
    for (int tree = 0; tree < count(paths); ++tree) {
      paths[tree] = forest_.nodes[forest_.descent(tree, X().row(row)).back()].path;
      walk.mean_path += paths[tree] / count(paths);
    }
    for (double& path : paths) path = std::abs(path - walk.mean_path);
    walk.tree = lowest_places(paths, 1)[0];
    walk.nodes = forest_.descent(walk.tree, X().row(row));
    return walk;
  }

  /// The walk that a step belongs to, and how many of its cuts are made.
  std::pair<const Walk&, int> place_of(int step) const {
    if (step <= count(odd_.nodes)) return {odd_, step - 1};
    return {typical_, step - 1 - count(odd_.nodes)};
  }

  // Each cut spans the cell that the earlier ones left. Only in the plane is a cut a line.
  Segments cuts_of(const Walk& walk, int cuts) const {
    Segments lines{Matrix(0, X().cols)};
    if (X().cols != 2) return lines;
    Bounds cell = bounds_of(X());
    for (int cut = 0; cut < cuts; ++cut) {
      const IsolationForest::Node& node = forest_.nodes[walk.nodes[cut]];
      for (Point end : {cell.low, cell.high}) {
        end[node.column] = node.cut;
        lines.ends.append_row(end.data());
      }
      (walk.nodes[cut + 1] == node.left ? cell.high : cell.low)[node.column] = node.cut;
    }
    return lines;
  }

  std::shared_ptr<const Detection> detection_;
  IsolationForest forest_;
  Walk odd_;
  Walk typical_;
};

}  // namespace

std::unique_ptr<Prelude> isolation_prelude(std::shared_ptr<const Detection> detection,
                                           IsolationForest forest) {
  return std::make_unique<IsolationPrelude>(std::move(detection), std::move(forest));
}

}  // namespace cp::inline anomaly
