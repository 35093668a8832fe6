#include "cluster/centroid/bisecting.hpp"
#include "cluster/centroid/centre_story.hpp"

namespace cp::inline cluster {
namespace {

enum Line : std::uint8_t { kStartLine = 1, kPickLine, kSplitLine, kRepeatLine };

constexpr float kDimmed = 0.25;

// After the start, each split has two steps: its cluster is picked, then divided.
class BisectingStory final : public Story {
 public:
  BisectingStory(BisectingResult result, bool by_size)
      : result_(std::move(result)), by_size_(by_size) {}

  int steps() const override { return 2 * count(result_.splits) + 2; }

  Caption caption(int step) const override {
    const Record totals{{"k", count(result_.leaves)},
                        {"splits", count(result_.splits)},
                        {"size", result_.nodes[0].size},
                        {"inertia", step == 1 ? result_.nodes[0].inertia : result_.inertia}};
    if (step == 1) return {{"bisecting-kmeans.step.start", totals}, kStartLine};
    if (step == steps()) return {{"bisecting-kmeans.step.done", totals}, kRepeatLine};

    const Node& parent = result_.nodes[result_.splits[step / 2 - 1]];
    const Node& left = result_.nodes[parent.left];
    const Node& right = result_.nodes[parent.left + 1];
    const Record values{{"cluster", parent.label},   {"size", parent.size},
                        {"inertia", parent.inertia}, {"left", left.size},
                        {"right", right.size},       {"after", left.inertia + right.inertia}};
    if (step % 2 == 1) return {{"bisecting-kmeans.step.split", values}, kSplitLine};
    return {{by_size_ ? "bisecting-kmeans.step.pick_size" : "bisecting-kmeans.step.pick_inertia",
             values},
            kPickLine};
  }

  Frame frame(int step) const override {
    const int made = (step - 1) / 2;
    const int current = step > 1 && step < steps() ? step / 2 - 1 : -1;
    Frame frame;
    // A cluster holds the final labels from its own up to the next cluster's.
    std::vector<int> cluster_of(result_.leaves.size());
    double inertia = 0;
    for (int n = 0; n <= 2 * made; ++n) {
      const Node& node = result_.nodes[n];
      if (node.left > 0 && node.left < 2 * made) continue;
      cluster_of[node.label] = node.label;
      inertia += node.inertia;
      frame.marks.centres.push_back(
          {.at = result_.node_centres.point(n), .label = node.label, .key = node.label});
    }
    for (int label = 1; label < count(cluster_of); ++label) {
      if (cluster_of[label] == 0) cluster_of[label] = cluster_of[label - 1];
    }
    frame.labels = result_.labels;
    for (int& label : frame.labels) label = cluster_of[label];
    if (current >= 0) show_split(current, current < made, frame);
    frame.figures = {{"figure.clusters", made + 1}, {"kmeans.figure.inertia", inertia}};
    if (!result_.splits.empty()) frame.charts.push_back(dendrogram(made, current));
    return frame;
  }

 private:
  using Node = BisectingResult::Node;

  void show_split(int split, bool divided, Frame& frame) const {
    const int parent = result_.splits[split];
    const int left = result_.nodes[parent].left;
    for (const int label : frame.labels) {
      const bool involved =
          label == result_.nodes[left].label || label == result_.nodes[left + 1].label;
      frame.strengths.push_back(involved ? 1 : kDimmed);
    }
    if (!divided) return;
    Segments arrows{.style = Segments::Style::arrow};
    for (const int child : {left, left + 1}) {
      add_segment(arrows, result_.node_centres, parent, result_.node_centres, child, -1);
    }
    frame.marks.segments.push_back(std::move(arrows));
  }

  // The splits, read backwards, are its merges.
  Chart dendrogram(int made, int current) const {
    const int last = count(result_.splits) - 1;
    const auto number = [&](int n) {
      const Node& node = result_.nodes[n];
      return node.left == 0 ? node.label : count(result_.leaves) + last - node.left / 2;
    };
    Chart chart{.id = "dendrogram", .caption = {"bisecting-kmeans.chart"}};
    chart.tree.leaf_of_row = result_.labels;
    chart.tree.current = current < 0 ? -1 : last - current;
    for (int split = last; split >= 0; --split) {
      const Node& node = result_.nodes[result_.splits[split]];
      chart.tree.merges.push_back({.left = number(node.left),
                                   .right = number(node.left + 1),
                                   .height = node.inertia,
                                   .shown = split < made});
    }
    return chart;
  }

  BisectingResult result_;
  bool by_size_;
};

}  // namespace

std::unique_ptr<Story> bisecting_story(BisectingResult result, bool by_size) {
  return std::make_unique<BisectingStory>(std::move(result), by_size);
}

}  // namespace cp::inline cluster
