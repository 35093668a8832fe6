#pragma once

#include <cmath>
#include <cstdint>

#include "linalg/floats.hpp"
#include "reduce/manifold/umap/umap_curve.hpp"

// The steps of UMAP's gradient descent, for four points at a time.
namespace cp::inline reduce {

struct DescentOptions {
  Curve curve;
  int n_epochs = 0;
  /// The size of the first epoch's steps. It falls evenly to 0.
  double learning_rate = 1;
  double repulsion_strength = 1;
  /// How many random points push a point away each time that a link pulls it.
  int negative_sample_rate = 5;
};

/// How often a link pulls: in a share of the epochs that is its weight, evenly spaced.
class Schedule {
 public:
  Schedule() = default;
  explicit Schedule(double weight) : rate_(static_cast<std::uint32_t>(weight * UINT32_MAX)) {}

  /// Whether weight × epochs passes a whole number in this one, the first being 0.
  bool is_due(int epoch) const { return rate_ * (epoch + 1U) < rate_; }

 private:
  std::uint32_t rate_ = 0;
};

class Forces {
 public:
  using Quad = floats::Quad;

  Forces(const DescentOptions& options, int epoch)
      : log_a_(floats::splat(static_cast<float>(std::log2(options.curve.a)))),
        b_(floats::splat(static_cast<float>(options.curve.b))),
        pull_(-2 * b_),
        push_(2 * b_ * static_cast<float>(options.repulsion_strength)),
        rate_(floats::splat(
            static_cast<float>(options.learning_rate * (1 - 1.0 * epoch / options.n_epochs)))) {}

  // The gradients, as multiples of the way from the other point, whose length has this square.
  Quad attraction(Quad square) const {
    const Quad odds = odds_apart(square);
    return pull_ * odds / ((1 + odds) * (square + 1e-20F));
  }
  Quad repulsion(Quad square) const {
    return push_ / ((1 + odds_apart(square)) * (square + 1e-3F));
  }

  /// The move along one axis. As in umap-learn, the gradient is cut off at 4.
  Quad step(Quad gradient) const {
    return rate_ * floats::clamp(gradient, floats::splat(-4), floats::splat(4));
  }

 private:
  /// a d^(2b).
  Quad odds_apart(Quad square) const {
    const Quad power = log_a_ + b_ * floats::rough_log2(square);
    return floats::rough_exp2(floats::clamp(power, floats::splat(-40), floats::splat(40)));
  }

  Quad log_a_;
  Quad b_;
  Quad pull_;
  Quad push_;
  Quad rate_;
};

}  // namespace cp::inline reduce
