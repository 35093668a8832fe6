#include "cluster/kernel/kernel_density_story.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/kernel/density_heat.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kAddedSingly = 8;
constexpr int kMostBalls = 16;

class KernelDensityStory final : public Story {
 public:
  KernelDensityStory(std::shared_ptr<const Matrix> X, std::vector<double> weights,
                     KernelDensityOptions options, std::shared_ptr<KernelDensity> density)
      : X_(std::move(X)),
        weights_(std::move(weights)),
        options_(options),
        density_(std::move(density)),
        heat_(heat_of(X_->rows)) {
    for (int rows = 0; rows < X_->rows; added_.push_back(rows)) {
      rows = std::min(rows < kAddedSingly ? rows + 1 : rows + rows / 2, X_->rows);
    }
  }

  int steps() const override { return count(added_); }

  Caption caption(int step) const override {
    if (step == steps()) {
      return {
          {"kernel-density.step.result", {{"rows", X_->rows}, {"bandwidth", options_.bandwidth}}},
          4};
    }
    const int first = added_[step - 1];
    const int batch = added_[step] - first;
    const Record values{{"row", first},
                        {"batch", batch},
                        {"added", added_[step]},
                        {"rows", X_->rows},
                        {"bandwidth", options_.bandwidth}};
    if (step == 1) return {{"kernel-density.step.first", values}, 1};
    if (batch == 1) return {{"kernel-density.step.point", values}, 2};
    return {{"kernel-density.step.batch", values}, 3};
  }

  Frame frame(int step) const override {
    const bool last = step == steps();
    const int added = last ? X_->rows : added_[step];
    Frame frame;
    frame.marks.heat = added == X_->rows ? heat_ : heat_of(added);
    frame.figures = {{"kernel-density.figure.kernels", added},
                     {"kernel-density.figure.bandwidth", options_.bandwidth}};
    if (last) return frame;
    for (int row = added_[step - 1]; row < std::min(added, added_[step - 1] + kMostBalls); ++row) {
      frame.marks.highlighted.push_back(row);
      frame.marks.balls.push_back(ball_of(row));
    }
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    const double log = density_->log_densities(Matrix(1, X_->cols, X_->point(row)))[0];
    Insight insight{{"kernel-density.inspect", {{"row", row}, {"density", std::exp(log)}}}};
    insight.marks.balls.push_back(ball_of(row));
    return insight;
  }

 private:
  // The picture is made of round kernels, so it would mislead for another metric.
  Heat heat_of(int rows) const {
    if (options_.metric.kind() != Metric::Kind::euclidean) return {};
    return density_heat(*X_, weights_, rows, options_.kernel, options_.bandwidth);
  }

  Ball ball_of(int row) const {
    Ball ball = metric_ball(options_.metric, X_->point(row), options_.bandwidth);
    ball.key = row;
    return ball;
  }

  std::shared_ptr<const Matrix> X_;
  std::vector<double> weights_;
  KernelDensityOptions options_;
  std::shared_ptr<KernelDensity> density_;
  Heat heat_;
  /// How many kernels are in the sum after each step, from step 0.
  std::vector<int> added_{0};
};

}  // namespace

std::unique_ptr<Story> tell_kernel_density(std::shared_ptr<const Matrix> X,
                                           std::vector<double> weights,
                                           KernelDensityOptions options,
                                           std::shared_ptr<KernelDensity> density) {
  return std::make_unique<KernelDensityStory>(std::move(X), std::move(weights), options,
                                              std::move(density));
}

}  // namespace cp::inline cluster
