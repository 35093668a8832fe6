#include "anomaly/detector_story.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/selection.hpp"
#include "spatial/contours.hpp"

namespace cp::inline anomaly {
namespace {

constexpr int kPlaneSamples = 96;
constexpr int kLineSamples = 512;
// Around the data, in lengths of its longest side.
constexpr double kMargin = 0.25;
// Of the grid's side. The margin is at least a sixth of it.
constexpr double kFadingShare = 0.15;
constexpr int kBars = 40;

// From 1 where scores are best towards 0 far away. Scores have tails of any length, so the scale is
// set by the bulk of the rows; and not by the threshold, so that moving it leaves the shading
// alone.
Heat shade(Heat field, const std::vector<double>& scores) {
  const double best = std::ranges::max(scores);
  const double scale = best - quantile(scores, 0.1);
  for (double& value : field.values.data) {
    const double fall = value >= best ? 0 : (best - value) / scale;
    value = fall < 1e9 ? 1 / (1 + fall * fall) : 0;
  }
  // It fades out over the margin, where the grid would otherwise end in an edge.
  const auto fade = [](int at, int samples) {
    const double inside = std::min(at, samples - 1 - at) / (kFadingShare * samples);
    return samples == 1 || inside >= 1 ? 1 : inside * inside * (3 - 2 * inside);
  };
  Matrix& values = field.values;
  for (int i = 0; i < values.rows; ++i) {
    for (int j = 0; j < values.cols; ++j)
      values(i, j) *= fade(i, values.rows) * fade(j, values.cols);
  }
  return field;
}

// The threshold is the edge of a bar, so that the bars before it hold exactly the outliers. Their
// width stays as it is while the threshold is dragged. The first also takes a long tail.
Chart histogram(const Detection& detection) {
  const double offset = detection.offset;
  const auto [worst, best] = std::ranges::minmax(detection.scores);
  const double bulk = best - quantile(detection.scores, 0.05);
  const double low = std::min(offset, bulk > 0 ? std::max(worst, best - 3 * bulk) : worst);
  const double range = std::max(best, offset) - low;
  const double width = std::isnormal(range / kBars) ? range / kBars : 1;
  const double before = std::max(std::ceil((offset - low) / width), 1.0);
  Series bars{.style = Series::Style::bars};
  for (int bar = 0; bar <= kBars; ++bar) {
    bars.x.push_back(offset + (bar - before + 0.5) * width);
    bars.labels.push_back(bar < before ? kNoise : 0);
  }
  bars.y.resize(kBars + 1);
  for (const double score : detection.scores) {
    const double bar = before + std::floor((score - offset) / width);
    ++bars.y[static_cast<int>(std::clamp<double>(bar, 0, kBars))];
  }
  Chart chart{.id = "anomaly-scores",
              .caption = {worst < low ? "detector.chart.tail" : "detector.chart"}};
  chart.series.push_back(std::move(bars));
  chart.guides.push_back({offset,
                          {"detector.chart.threshold", {{"offset", detection.offset}}},
                          detection.share_parameter,
                          true});
  return chart;
}

class DetectorStory final : public Story {
 public:
  DetectorStory(std::shared_ptr<const Detection> detection, std::unique_ptr<Prelude> prelude,
                Heat field)
      : detection_(std::move(detection)), prelude_(std::move(prelude)), field_(std::move(field)) {
    for (const double score : detection_->scores) outliers_ += score < detection_->offset ? 1 : 0;
  }

  int steps() const override { return prelude_->steps() + 2; }
  Run prepare() override { return prelude_->prepare(); }

  Caption caption(int step) const override {
    if (step <= prelude_->steps()) return prelude_->caption(step);
    const std::vector<double>& scores = detection_->scores;
    if (step < steps()) {
      const int row = detection_->oddest_row();
      // Beside the worst score, which is given to four digits, a tiny one is 0.
      double best = std::ranges::max(scores);
      if (std::abs(best) < 1e-4 * std::abs(scores[row])) best = 0;
      return {{"detector.step.scores", {{"row", row}, {"worst", scores[row]}, {"best", best}}},
              kDetectorCodeLines - 1};
    }
    return {{"detector.step.result",
             {{"outliers", outliers_}, {"rows", count(scores)}, {"offset", detection_->offset}}},
            kDetectorCodeLines};
  }

  Frame frame(int step) const override {
    if (step <= prelude_->steps()) return prelude_->frame(step);
    Frame frame;
    frame.marks.heat = shade(field_, detection_->scores);
    frame.charts.push_back(histogram(*detection_));
    if (step == steps()) {
      add_verdict(frame);
    } else {
      frame.charts[0].guides.clear();
      frame.charts[0].series[0].labels.clear();
      frame.marks.highlighted = {detection_->oddest_row()};
      frame.figures.push_back({"detector.figure.worst", std::ranges::min(detection_->scores)});
    }
    prelude_->decorate(frame);
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    const double score = detection_->scores[row];
    return Insight{
        {score < detection_->offset ? "detector.inspect.outlier" : "detector.inspect.inlier",
         {{"row", row}, {"score", score}, {"offset", detection_->offset}}},
        prelude_->explain(row)};
  }

 private:
  void add_verdict(Frame& frame) const {
    const double offset = detection_->offset;
    for (const double score : detection_->scores) {
      frame.labels.push_back(score < offset ? kNoise : 0);
    }
    Matrix boundary = contour(field_, offset);
    if (!boundary.empty()) {
      frame.marks.segments.push_back({std::move(boundary), {}, Segments::Style::strong});
    }
    frame.figures = {{"detector.figure.outliers", outliers_},
                     {"detector.figure.threshold", offset}};
  }

  std::shared_ptr<const Detection> detection_;
  std::unique_ptr<Prelude> prelude_;
  Heat field_;
  int outliers_ = 0;
};

}  // namespace

int Detection::oddest_row() const {
  return static_cast<int>(std::ranges::min_element(scores) - scores.begin());
}

int Detection::typical_row() const {
  return std::ranges::max(lowest_places(scores, count(scores) / 2 + 1), {},
                          [this](int row) { return scores[row]; });
}

Run survey_scores(const Matrix& X, const Scorer& scorer, Heat& field) {
  if (X.cols > 2) co_return;
  const Bounds bounds = bounds_of(X);
  const double margin = bounds.longest_side() > 0 ? kMargin * bounds.longest_side() : 1;
  field = {bounds.low, bounds.high,
           X.cols == 2 ? Matrix(kPlaneSamples, kPlaneSamples) : Matrix(1, kLineSamples)};
  for (double& side : field.low) side -= margin;
  for (double& side : field.high) side += margin;
  const Matrix places = sample_places(field);
  co_await scorer.score(places, field.values.data);
}

Run tell_detection(std::shared_ptr<const Detection> detection, const Scorer& scorer,
                   std::unique_ptr<Prelude> prelude, std::unique_ptr<Story>& story) {
  Heat field;
  co_await survey_scores(*detection->X, scorer, field);
  story =
      std::make_unique<DetectorStory>(std::move(detection), std::move(prelude), std::move(field));
}

}  // namespace cp::inline anomaly
