#include <algorithm>
#include <cmath>

#include "cluster/centroid/centre_story.hpp"
#include "cluster/centroid/fuzzy.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline cluster {
namespace {

enum Line : std::uint8_t { kSeedLine = 1, kShareLine, kMoveLine, kStopLine };

// After the start, each round has two steps: the points are shared out, then the centres move.
class FuzzyStory final : public Story {
 public:
  FuzzyStory(std::shared_ptr<const Matrix> X, double m, FuzzyResult result)
      : X_(std::move(X)), m_(m), result_(std::move(result)) {}

  int steps() const override { return 2 * result_.n_iter + 2; }

  Caption caption(int step) const override {
    Record values{{"k", result_.centres.rows}, {"round", step / 2}, {"rounds", result_.n_iter}};
    if (step == 1) return {{"fuzzy-cmeans.step.start", values}, kSeedLine};
    const int pass = step / 2 - 1;
    values.set("objective", result_.scores[pass].objective);
    if (step == steps()) {
      return {{result_.converged ? "fuzzy-cmeans.step.done" : "fuzzy-cmeans.step.max_iter", values},
              kStopLine};
    }
    if (step % 2 == 0) return {{"fuzzy-cmeans.step.share", values}, kShareLine};
    values.set("shift", longest_move(result_.path[pass], result_.path[pass + 1]));
    return {{"fuzzy-cmeans.step.move", values}, kMoveLine};
  }

  Frame frame(int step) const override {
    Frame frame{.marks = path_marks(result_.path, (step - 1) / 2)};
    frame.marks.handles = result_.path.front();
    frame.figures = {{"figure.clusters", result_.centres.rows},
                     {"figure.rounds", std::min(step / 2, result_.n_iter)}};
    if (step == 1) return frame;
    const int pass = step / 2 - 1;
    const bool done = step == steps();
    if (!done && step % 2 == 0) mark_destinations(frame.marks, result_.path[pass + 1]);
    frame.labels = done ? result_.labels : nearest_centres(*X_, result_.path[pass]);
    frame.shares = done ? result_.memberships : fuzzy_memberships(*X_, result_.path[pass], m_);
    frame.figures.push_back({"fuzzy-cmeans.figure.objective", result_.scores[pass].objective});
    frame.figures.push_back(
        {"fuzzy-cmeans.figure.crispness", result_.scores[pass].partition_coefficient});
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    Insight insight = nearest_centre_insight(*X_, row, result_.centres);
    Record& values = insight.message.values;
    if (!values.has("next")) return insight;
    const auto percent = [&](const char* which) {
      return std::round(100 * result_.memberships(row, values[which].integer()));
    };
    insight.message.key = "fuzzy-cmeans.inspect";
    values.merge({{"share", percent("nearest")}, {"next_share", percent("next")}});
    return insight;
  }

 private:
  std::shared_ptr<const Matrix> X_;
  double m_;
  FuzzyResult result_;
};

}  // namespace

std::unique_ptr<Story> fuzzy_story(std::shared_ptr<const Matrix> X, double m, FuzzyResult result) {
  return std::make_unique<FuzzyStory>(std::move(X), m, std::move(result));
}

}  // namespace cp::inline cluster
