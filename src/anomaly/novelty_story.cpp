#include <algorithm>

#include "anomaly/detector_story.hpp"

namespace cp::inline anomaly {
namespace {

constexpr int kMostRinged = 300;
/// Tells the new inliers from those that were trained on.
constexpr int kAcceptedLabel = 1;

class NoveltyStory final : public Story {
 public:
  NoveltyStory(std::unique_ptr<Story> training, int trained, std::vector<double> scores,
               double offset)
      : training_(std::move(training)),
        trained_(trained),
        scores_(std::move(scores)),
        offset_(offset) {
    for (const double score : scores_) novelties_ += is_novel(score) ? 1 : 0;
  }

  int steps() const override { return training_->steps() + 1; }
  Run prepare() override { return training_->prepare(); }

  Caption caption(int step) const override {
    if (step < steps()) return training_->caption(step);
    return {{scores_.empty() ? "detector.step.trained" : "detector.step.judged",
             {{"trained", trained_}, {"added", count(scores_)}, {"novelties", novelties_}}},
            kDetectorCodeLines};
  }

  Frame frame(int step) const override {
    Frame frame = training_->frame(std::min(step, training_->steps()));
    const int rows = trained_ + count(scores_);
    if (!frame.labels.empty()) frame.labels.resize(rows, kUnassigned);
    if (!frame.strengths.empty()) frame.strengths.resize(rows, 1);
    if (step < steps()) return frame;
    frame.marks.highlighted.clear();
    for (int row = trained_; row < rows; ++row) {
      const bool novel = is_novel(scores_[row - trained_]);
      frame.labels[row] = novel ? kNoise : kAcceptedLabel;
      if (novel && novelties_ <= kMostRinged) frame.marks.highlighted.push_back(row);
    }
    frame.figures.push_back({"detector.figure.added", count(scores_)});
    frame.figures.push_back({"detector.figure.novelties", novelties_});
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    if (row < trained_) return training_->inspect(row);
    const double score = scores_[row - trained_];
    return Insight{{is_novel(score) ? "detector.inspect.novel" : "detector.inspect.familiar",
                    {{"row", row}, {"score", score}, {"offset", offset_}}}};
  }

 private:
  bool is_novel(double score) const { return !(score >= offset_); }

  std::unique_ptr<Story> training_;
  int trained_;
  /// Of the rows after those.
  std::vector<double> scores_;
  double offset_;
  int novelties_ = 0;
};

}  // namespace

std::unique_ptr<Story> novelty_story(std::unique_ptr<Story> training, int trained,
                                     std::vector<double> scores, double offset) {
  return std::make_unique<NoveltyStory>(std::move(training), trained, std::move(scores), offset);
}

}  // namespace cp::inline anomaly
