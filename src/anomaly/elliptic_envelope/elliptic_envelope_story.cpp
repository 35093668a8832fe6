#include <cmath>

#include "anomaly/elliptic_envelope/min_cov_det.hpp"

namespace cp::inline anomaly {
namespace {

// The radius of a ball as large as the ellipse at one standard deviation. Unlike the determinant,
// it stays readable for any number of columns.
double radius_of(const Scatter& scatter) {
  return std::exp(scatter.log_determinant / (2 * count(scatter.location)));
}

/// The winning start, its C-steps, and the reweighting.
class EnvelopePrelude final : public Prelude {
 public:
  EnvelopePrelude(std::shared_ptr<const Matrix> X, McdResult result)
      : X_(std::move(X)), result_(std::move(result)) {}

  int steps() const override { return count(result_.raw.trace) + 1; }

  Caption caption(int step) const override {
    if (step == steps()) {
      return {{"elliptic-envelope.step.reweight",
               {{"kept", count(result_.support)}, {"radius", radius_of(result_.scatter)}}},
              3};
    }
    const auto& [scatter, kept, rows] = result_.raw.trace[step - 1];
    const Record values{
        {"kept", kept}, {"rows", rows}, {"radius", radius_of(scatter)}, {"step", step - 1}};
    if (X_->cols == 1) return {{"elliptic-envelope.step.line", values}, 2};
    if (step == 1) return {{"elliptic-envelope.step.start", values}, 1};
    return {{rows < X_->rows ? "elliptic-envelope.step.part" : "elliptic-envelope.step.concentrate",
             values},
            2};
  }

  Frame frame(int step) const override {
    const bool last = step == steps();
    const Scatter& scatter = last ? result_.scatter : result_.raw.trace[step - 1].scatter;
    const std::vector<int> rows = last ? result_.support : fitted_rows(step);
    Frame frame{.labels = std::vector<int>(X_->rows, kUnassigned)};
    for (const int row : rows) frame.labels[row] = 0;
    frame.marks.ellipses.push_back({scatter.location, scatter.covariance, 0});
    frame.figures = {
        {"elliptic-envelope.figure.kept", last ? count(rows) : result_.raw.trace[step - 1].kept},
        {"elliptic-envelope.figure.radius", radius_of(scatter)}};
    return frame;
  }

  void decorate(Frame& frame) const override {
    frame.marks.centres.push_back({result_.scatter.location, 0, 0, Centre::Shape::ring});
    frame.figures.push_back({"elliptic-envelope.figure.kept", count(result_.support)});
  }

 private:
  // The rows nearest the ellipse before. For a step on a part of the data, they stand for its own.
  std::vector<int> fitted_rows(int step) const {
    if (step == 1) return steps() == 2 ? result_.raw.support : std::vector<int>{};
    std::vector<double> distances;
    result_.raw.trace[step - 2].scatter.distances(*X_, distances).finish();
    return lowest_places(distances, count(result_.raw.support));
  }

  std::shared_ptr<const Matrix> X_;
  McdResult result_;
};

}  // namespace

std::unique_ptr<Prelude> envelope_prelude(std::shared_ptr<const Matrix> X, McdResult result) {
  return std::make_unique<EnvelopePrelude>(std::move(X), std::move(result));
}

}  // namespace cp::inline anomaly
