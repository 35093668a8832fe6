#include "anomaly/pca_reconstruction_story.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/vectors.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline anomaly {
namespace {

constexpr int kMostResiduals = 500;

/// The mean, the axes, and each point's way to them.
class ReconstructionPrelude final : public Prelude {
 public:
  ReconstructionPrelude(std::shared_ptr<const Detection> detection, PcaResult result)
      : detection_(std::move(detection)), result_(std::move(result)) {}

  int steps() const override { return 3; }

  Caption caption(int step) const override {
    constexpr const char* kKeys[] = {"pca-reconstruction.step.mean", "pca-reconstruction.step.axes",
                                     "pca-reconstruction.step.rebuild"};
    const int row = detection_->oddest_row();
    return {{kKeys[step - 1],
             {{"rows", X().rows},
              {"columns", X().cols},
              {"axes", axes().rows},
              {"percent", percent()},
              {"row", row},
              {"distance", std::sqrt(std::abs(detection_->scores[row]))}}},
            step};
  }

  Frame frame(int step) const override {
    Frame frame;
    decorate(frame);
    frame.marks.centres.push_back({result_.mean, -1, 0, Centre::Shape::ring});
    if (step == 1) frame.marks.segments.clear();
    if (step < steps()) return frame;
    frame.marks.highlighted = {detection_->oddest_row()};
    frame.marks.segments.push_back(
        residuals(lowest_places(detection_->scores, std::min(X().rows, kMostResiduals))));
    return frame;
  }

  // Each axis is drawn to three standard deviations.
  void decorate(Frame& frame) const override {
    Segments lines{Matrix(0, X().cols), {}, Segments::Style::dashed};
    for (int axis = 0; axis < axes().rows; ++axis) {
      for (const double side : {-3, 3}) {
        Point end = result_.mean;
        add_scaled(end.data(), side * std::sqrt(result_.variances[axis]), axes().row(axis),
                   X().cols);
        lines.ends.append_row(end.data());
      }
    }
    frame.marks.segments.push_back(std::move(lines));
    frame.figures.push_back({"pca-reconstruction.figure.axes", axes().rows});
    frame.figures.push_back({"pca-reconstruction.figure.percent", percent()});
  }

  Marks explain(int row) const override { return {.segments = {residuals({row})}}; }

 private:
  const Matrix& X() const { return *detection_->X; }
  const Matrix& axes() const { return result_.components; }

  double percent() const {
    double share = 0;
    for (int axis = 0; axis < axes().rows; ++axis) share += result_.share(axis);
    return 100 * share;
  }

  Segments residuals(const std::vector<int>& rows) const {
    return rebuilding_lines(take_rows(X(), rows), result_);
  }

  std::shared_ptr<const Detection> detection_;
  PcaResult result_;
};

}  // namespace

std::unique_ptr<Prelude> reconstruction_prelude(std::shared_ptr<const Detection> detection,
                                                PcaResult result) {
  return std::make_unique<ReconstructionPrelude>(std::move(detection), std::move(result));
}

}  // namespace cp::inline anomaly
