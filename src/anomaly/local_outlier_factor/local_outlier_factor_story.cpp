#include "anomaly/local_outlier_factor/local_outlier_factor.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline anomaly {
namespace {

constexpr int kStages = 3;
constexpr const char* kStageKeys[] = {"local-outlier-factor.step.neighbours",
                                      "local-outlier-factor.step.reach",
                                      "local-outlier-factor.step.compare"};
constexpr int kMostBalls = 40;

/// Works out the factor of a typical point and then of the oddest, a line of pseudo-code a step.
class LocalOutlierPrelude final : public Prelude {
 public:
  LocalOutlierPrelude(std::shared_ptr<const Detection> detection,
                      std::shared_ptr<const LocalOutlierFactor> factors)
      : detection_(std::move(detection)),
        factors_(std::move(factors)),
        rows_{detection_->typical_row(), detection_->oddest_row()} {}

  int steps() const override { return 2 * kStages; }

  Caption caption(int step) const override {
    const int row = rows_[(step - 1) / kStages];
    const int stage = (step - 1) % kStages;
    const double factor = -detection_->scores[row];
    return {{kStageKeys[stage],
             {{"row", row},
              {"k", factors_->k},
              {"radius", factors_->radii[row]},
              {"reach", reach_of(row)},
              {"density", factors_->densities[row]},
              {"around", factor * factors_->densities[row]},
              {"factor", factor}}},
            stage + 1};
  }

  Frame frame(int step) const override {
    const int row = rows_[(step - 1) / kStages];
    const int stage = (step - 1) % kStages;
    Frame frame{.labels = std::vector<int>(X().rows, kUnassigned), .marks = marks_of(row, stage)};
    for (const int neighbour : neighbours_of(row)) frame.labels[neighbour] = 0;
    decorate(frame);
    frame.figures.push_back({"local-outlier-factor.figure.reach", reach_of(row)});
    return frame;
  }

  void decorate(Frame& frame) const override {
    frame.figures.push_back({"local-outlier-factor.figure.neighbours", factors_->k});
  }

  Marks explain(int row) const override { return marks_of(row, kStages - 1); }

 private:
  const Matrix& X() const { return *detection_->X; }
  double reach_of(int row) const { return 1 / factors_->densities[row]; }

  std::vector<int> neighbours_of(int row) const {
    std::vector<int> rows;
    for (const Neighbour& neighbour : factors_->index.nearest(X().row(row), factors_->k + 1)) {
      if (neighbour.row != row && count(rows) < factors_->k) rows.push_back(neighbour.row);
    }
    return rows;
  }

  Ball ball_of(int row, double radius) const {
    Ball ball = metric_ball(factors_->index.metric(), X().point(row), radius);
    ball.key = row;
    return ball;
  }

  Marks marks_of(int row, int stage) const {
    Marks marks{.highlighted = {row}};
    marks.balls.push_back(ball_of(row, stage == 0 ? factors_->radii[row] : reach_of(row)));
    Segments spokes{Matrix(0, X().cols), {}, Segments::Style::faint};
    for (const int neighbour : neighbours_of(row)) {
      spokes.ends.append_row(X().row(row));
      spokes.ends.append_row(X().row(neighbour));
      if (stage < kStages - 1 || count(marks.balls) > kMostBalls) continue;
      marks.balls.push_back(ball_of(neighbour, reach_of(neighbour)));
      marks.balls.back().label = 0;
      marks.balls.back().opacity = 0.3;
    }
    if (stage > 0) marks.segments.push_back(std::move(spokes));
    return marks;
  }

  std::shared_ptr<const Detection> detection_;
  std::shared_ptr<const LocalOutlierFactor> factors_;
  int rows_[2];
};

}  // namespace

std::unique_ptr<Prelude> local_outlier_prelude(std::shared_ptr<const Detection> detection,
                                               std::shared_ptr<const LocalOutlierFactor> factors) {
  return std::make_unique<LocalOutlierPrelude>(std::move(detection), std::move(factors));
}

}  // namespace cp::inline anomaly
