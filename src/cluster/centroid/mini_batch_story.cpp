#include "cluster/centroid/centre_story.hpp"
#include "cluster/centroid/mini_batch.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline cluster {
namespace {

enum Line : std::uint8_t { kSeedLine = 1, kDrawLine, kNudgeLine, kRepeatLine, kLabelLine };

// After the start, each batch has two steps: it is drawn and assigned, then it nudges the centres.
class MiniBatchStory final : public Story {
 public:
  MiniBatchStory(std::shared_ptr<const Matrix> X, MiniBatchResult result)
      : X_(std::move(X)), result_(std::move(result)) {
    result_.path.push_back(result_.state.centres);
  }

  int steps() const override { return 2 * count(result_.batches) + 3; }

  Caption caption(int step) const override {
    constexpr const char* kEndings[] = {"mini-batch-kmeans.step.no_improvement",
                                        "mini-batch-kmeans.step.within_tol",
                                        "mini-batch-kmeans.step.max_iter"};
    const Record totals{{"k", result_.state.centres.rows},
                        {"batches", result_.state.batches},
                        {"inertia", result_.inertia}};
    if (step == 1) return {{"mini-batch-kmeans.step.start", totals}, kSeedLine};
    if (step == steps()) return {{"mini-batch-kmeans.step.done", totals}, kLabelLine};
    if (step == steps() - 1)
      return {{kEndings[static_cast<int>(result_.ending)], totals}, kRepeatLine};

    const int b = step / 2 - 1;
    const MiniBatchResult::Batch& batch = result_.batches[b];
    const Record values{{"batch", b + 1},
                        {"size", count(batch.rows)},
                        {"error", batch.error},
                        {"centre", batch.revived},
                        {"shift", longest_move(result_.path[b], result_.path[b + 1])}};
    if (step % 2 == 0) return {{"mini-batch-kmeans.step.draw", values}, kDrawLine};
    return {{batch.revived < 0 ? "mini-batch-kmeans.step.nudge" : "mini-batch-kmeans.step.revive",
             values},
            kNudgeLine};
  }

  Frame frame(int step) const override {
    const bool stopped = step >= steps() - 1;
    const int now = stopped ? count(result_.path) - 1 : (step - 1) / 2;
    Frame frame{.marks = path_marks(result_.path, now)};
    frame.marks.regions = step > 1;
    frame.marks.handles = result_.path.front();
    const double batches = stopped ? result_.state.batches : static_cast<double>(step >> 1);
    frame.figures = {{"figure.clusters", result_.state.centres.rows},
                     {"mini-batch-kmeans.figure.batches", batches}};
    if (step == steps()) {
      frame.labels = result_.labels;
      frame.figures.push_back({"kmeans.figure.inertia", result_.inertia});
    } else if (step > 1 && !stopped) {
      const int b = step / 2 - 1;
      const std::vector<int>& rows = result_.batches[b].rows;
      const std::vector<int> nearest = nearest_centres(take_rows(*X_, rows), result_.path[b]);
      frame.labels.assign(X_->rows, kUnassigned);
      for (int i = 0; i < count(rows); ++i) frame.labels[rows[i]] = nearest[i];
      frame.marks.segments.push_back(spokes(*X_, frame.labels, result_.path[now], rows));
      if (step % 2 == 0) mark_destinations(frame.marks, result_.path[b + 1]);
    }
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    return nearest_centre_insight(*X_, row, result_.state.centres);
  }

 private:
  std::shared_ptr<const Matrix> X_;
  MiniBatchResult result_;
};

}  // namespace

std::unique_ptr<Story> mini_batch_story(std::shared_ptr<const Matrix> X, MiniBatchResult result) {
  return std::make_unique<MiniBatchStory>(std::move(X), std::move(result));
}

}  // namespace cp::inline cluster
