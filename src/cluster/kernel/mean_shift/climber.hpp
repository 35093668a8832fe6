#pragma once

#include <cstdint>
#include <optional>

#include "cluster/kernel/kernel_sums.hpp"
#include "spatial/search/ball_sums.hpp"

namespace cp::inline cluster {

/// How a window weighs the points: all within its radius alike, or by a bell curve.
enum class Window : std::uint8_t { flat, gaussian };

/// Moves a mean-shift window to the mean of its points, one move at a time.
class Climber {
 public:
  struct Move {
    /// False if the window held no point, and so stayed where it was.
    bool found_points = false;
    /// Grows with the density in the window before it moved.
    double strength = 0;
    double length = 0;
    /// Whether the move was so short that the window has arrived.
    bool settled = false;
  };

  Run build(const Matrix& X, Window window, double bandwidth);

  Move move(const double* from, double* to);
  /// Whether enough work was done for a checkpoint.
  bool due() { return flat_ ? flat_->due() : gaussian_ && gaussian_->due(); }

 private:
  int columns_ = 0;
  double bandwidth_ = 0;
  std::optional<BallSums> flat_;
  std::optional<KernelSums> gaussian_;
};

}  // namespace cp::inline cluster
