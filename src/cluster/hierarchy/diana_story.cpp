#include <algorithm>
#include <cstdint>
#include <utility>

#include "cluster/hierarchy/dendrogram.hpp"
#include "cluster/hierarchy/stories.hpp"

namespace cp::inline cluster {
namespace {

// A large splinter group gathers its followers in this many steps.
constexpr int kMostBatches = 12;
constexpr int kMostHighlighted = 200;

/// Tells the splits above the cut, and then shows the whole tree.
class DianaStory final : public Story {
 public:
  DianaStory(std::shared_ptr<const Matrix> X, std::vector<DianaSplit> splits, CutTree tree)
      : X_(std::move(X)),
        splits_(std::move(splits)),
        tree_(std::move(tree), StagedTree::Heir::left) {
    splits_.resize(tree_.clusters() - 1);
    beats_.push_back({Kind::start});
    for (int split = 0; split < count(splits_); ++split) {
      const int leavers = count(splits_[split].defections);
      const int batch = (leavers - 2) / kMostBatches + 1;
      beats_.push_back({Kind::widest, split});
      beats_.push_back({Kind::seed, split, 0, 1});
      for (int gone = 1; gone < leavers; gone += batch) {
        beats_.push_back({Kind::follow, split, gone, std::min(gone + batch, leavers)});
      }
      beats_.push_back({Kind::done, split, leavers, leavers});
    }
  }

  int steps() const override { return count(beats_) + 1; }

  Caption caption(int step) const override {
    if (step == steps()) return {tree_.result_message(), 6};
    const auto [kind, split, begin, end] = beats_[step - 1];
    if (kind == Kind::start) return {{"diana.step.start", {{"points", tree_.rows()}}}, 1};
    const Merge& merge = tree_.merge(merge_of(split));
    const Defection& last = splits_[split].defections[std::max(end - 1, 0)];
    const Record values{{"points", merge.size},    {"diameter", merge.height}, {"row", last.row},
                        {"gain", last.gain},       {"batch", end - begin},     {"gone", end},
                        {"rest", merge.size - end}};
    if (kind == Kind::widest) return {{"diana.step.widest", values}, 2};
    if (kind == Kind::seed) return {{"diana.step.seed", values}, 3};
    if (kind == Kind::done) return {{"diana.step.done", values}, 5};
    return {{end - begin == 1 ? "diana.step.follow" : "diana.step.follow_many", values}, 4};
  }

  Frame frame(int step) const override {
    if (step == steps()) return tree_.result();
    const auto [kind, split, begin, end] = beats_[step - 1];
    const int merges = tree_.rows() - 1;
    const int stage = merges - split - (kind == Kind::done ? 1 : 0);
    Frame frame{.labels = tree_.labels_at(stage)};
    frame.figures = {{"figure.clusters", tree_.rows() - stage}};
    if (kind == Kind::start) {
      frame.figures.push_back(
          {"diana.figure.diameter", merges > 0 ? tree_.merge(merges - 1).height : 0});
      frame.charts.push_back(tree_.chart(stage, merges, merges, -1));
      return frame;
    }

    const int current = merge_of(split);
    frame.figures.push_back({"diana.figure.diameter", tree_.merge(current).height});
    frame.figures.push_back({"diana.figure.splinter", end});
    frame.charts.push_back(tree_.chart(stage, current, merges, current));
    for (int i = 0; i < end; ++i) {
      const int row = splits_[split].defections[i].row;
      frame.labels[row] = tree_.colour(tree_.merge(current).right);
      if (i >= begin && end - i <= kMostHighlighted) frame.marks.highlighted.push_back(row);
    }
    if (kind == Kind::widest) {
      frame.marks.highlighted = {splits_[split].far_rows[0], splits_[split].far_rows[1]};
      frame.marks.segments.push_back(
          {.ends = take_rows(*X_, frame.marks.highlighted), .style = Segments::Style::strong});
    }
    return frame;
  }

 private:
  enum class Kind : std::uint8_t { start, widest, seed, follow, done };

  /// A step, which tells the defections of a split from `begin` to `end`.
  struct Beat {
    Kind kind = Kind::start;
    int split = 0;
    int begin = 0;
    int end = 0;
  };

  int merge_of(int split) const { return tree_.rows() - 2 - split; }

  std::shared_ptr<const Matrix> X_;
  std::vector<DianaSplit> splits_;
  StagedTree tree_;
  std::vector<Beat> beats_;
};

}  // namespace

std::unique_ptr<Story> diana_story(std::shared_ptr<const Matrix> X, std::vector<DianaSplit> splits,
                                   CutTree tree) {
  return std::make_unique<DianaStory>(std::move(X), std::move(splits), std::move(tree));
}

}  // namespace cp::inline cluster
