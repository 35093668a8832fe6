#include <algorithm>
#include <utility>

#include "cluster/hierarchy/dendrogram.hpp"
#include "cluster/hierarchy/stories.hpp"
#include "core/pace.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kMostSegments = 20000;
// Average linkage draws the pairs among at most this many points of each side.
constexpr int kPairedPoints = 7;

// In the order of `Linkage`.
constexpr const char* kMergeTexts[] = {"agglomerative.step.ward", "agglomerative.step.complete",
                                       "agglomerative.step.average", "agglomerative.step.single",
                                       "agglomerative.step.centroid"};

/// Step 1 shows the points alone, step i + 2 merge i, and the last step the cut.
class AgglomerativeStory final : public Story {
 public:
  AgglomerativeStory(std::shared_ptr<const Matrix> X, Linkage linkage, Metric metric,
                     std::vector<Edge> edges, CutTree tree)
      : X_(std::move(X)),
        linkage_(linkage),
        metric_(metric),
        pairs_(std::move(edges)),
        tree_(std::move(tree), StagedTree::Heir::larger) {}

  int steps() const override { return tree_.rows() + 1; }

  // Complete linkage never learns which pair was the farthest, so it is looked up here.
  Run prepare() override {
    if (linkage_ != Linkage::complete) co_return;
    const Matrix points = metric_.embed(take_rows(*X_, tree_.order()));
    const PointColumns columns(points, metric_);
    std::vector<double> reduced(points.rows);
    Pace pace;
    for (int i = 0; i < count(pairs_); ++i) {
      const int begin = tree_.first_place(tree_.merge(i).left);
      const int middle = tree_.first_place(tree_.merge(i).right);
      const int end = begin + tree_.merge(i).size;
      double farthest = -1;
      for (int place = begin; place < middle; ++place) {
        columns.reduced_from(points.row(place), middle, end, reduced.data());
        const auto other = std::max_element(reduced.begin() + middle, reduced.begin() + end);
        if (*other > farthest) {
          farthest = *other;
          pairs_[i] = {tree_.order()[place], tree_.order()[other - reduced.begin()]};
        }
        pace.add(end - middle, points.cols);
        if (pace.due()) co_yield Checkpoint{};
      }
    }
  }

  Caption caption(int step) const override {
    if (step == steps()) return {tree_.result_message(), 4};
    if (step == 1) return {{"agglomerative.step.start", {{"points", tree_.rows()}}}, 1};
    const Merge& merge = tree_.merge(step - 2);
    const Edge& pair = pairs_[step - 2];
    const int smaller = std::min(tree_.size(merge.left), tree_.size(merge.right));
    const int larger = merge.size - smaller;
    const char* key =
        merge.size == 2 ? "agglomerative.step.points" : kMergeTexts[static_cast<int>(linkage_)];
    return {{key,
             {{"height", merge.height},
              {"larger", larger},
              {"smaller", smaller},
              {"pairs", 1.0 * larger * smaller},
              {"growth", merge.height * merge.height / 2},
              {"a", std::min(pair.from, pair.to)},
              {"b", std::max(pair.from, pair.to)}}},
            merge.size == tree_.rows() ? 3 : 2};
  }

  Frame frame(int step) const override {
    if (step == steps()) return tree_.result();
    const int stage = step - 1;
    Frame frame{.labels = tree_.labels_at(stage)};
    frame.figures = {
        {"figure.clusters", tree_.rows() - stage},
        {"agglomerative.figure.height", stage > 0 ? tree_.merge(stage - 1).height : 0}};
    frame.charts.push_back(tree_.chart(stage, 0, stage, stage - 1));
    if (stage == 0) return frame;
    frame.marks.segments.push_back(bonds(stage, frame.labels));
    draw_measure(stage - 1, frame.marks);
    return frame;
  }

 private:
  Point centroid(int node) const { return column_means(take_rows(*X_, tree_.members(node))); }

  // Colours repeat, so faint lines show what belongs together: the links of single linkage, or
  // else spokes to each centroid.
  Segments bonds(int stage, const std::vector<int>& labels) const {
    Segments lines{.ends = Matrix(0, X_->cols), .style = Segments::Style::faint};
    const auto join = [&](int row, const double* to) {
      lines.ends.append_row(X_->row(row));
      lines.ends.append_row(to);
      lines.labels.push_back(labels[row]);
    };
    if (linkage_ == Linkage::single) {
      for (int i = std::max(stage - kMostSegments, 0); i < stage; ++i) {
        join(pairs_[i].from, X_->row(pairs_[i].to));
      }
    } else if (tree_.rows() <= kMostSegments) {
      for (const int node : tree_.nodes_at(stage)) {
        if (tree_.size(node) == 1) continue;
        const Point hub = centroid(node);
        for (const int row : tree_.members(node)) join(row, hub.data());
      }
    }
    return lines;
  }

  void draw_measure(int i, Marks& marks) const {
    const Merge& merge = tree_.merge(i);
    Segments lines{.ends = Matrix(0, X_->cols), .style = Segments::Style::strong};
    if (merge.size == 2 || linkage_ == Linkage::single || linkage_ == Linkage::complete) {
      marks.highlighted = {pairs_[i].from, pairs_[i].to};
      lines.ends = take_rows(*X_, marks.highlighted);
    } else if (linkage_ == Linkage::average) {
      lines.ends = take_rows(*X_, some_pairs(merge));
      lines.style = Segments::Style::plain;
    } else {
      for (const int node : {merge.left, merge.right}) {
        const Point at = centroid(node);
        lines.ends.append_row(at.data());
        marks.centres.push_back({at, tree_.colour(node), node, Centre::Shape::ring});
      }
    }
    marks.segments.push_back(std::move(lines));
  }

  std::vector<int> some_pairs(const Merge& merge) const {
    const auto left = tree_.members(merge.left);
    const auto right = tree_.members(merge.right);
    const auto stride = [](std::span<const int> side) {
      return (count(side) - 1) / kPairedPoints + 1;
    };
    std::vector<int> ends;
    for (int a = 0; a < count(left); a += stride(left)) {
      for (int b = 0; b < count(right); b += stride(right)) {
        ends.push_back(left[a]);
        ends.push_back(right[b]);
      }
    }
    return ends;
  }

  std::shared_ptr<const Matrix> X_;
  Linkage linkage_;
  Metric metric_;
  /// For each merge, a row of each side: the pair that was measured, where there is one.
  std::vector<Edge> pairs_;
  StagedTree tree_;
};

}  // namespace

std::unique_ptr<Story> agglomerative_story(std::shared_ptr<const Matrix> X, Linkage linkage,
                                           Metric metric, std::vector<Edge> edges, CutTree tree) {
  return std::make_unique<AgglomerativeStory>(std::move(X), linkage, metric, std::move(edges),
                                              std::move(tree));
}

}  // namespace cp::inline cluster
