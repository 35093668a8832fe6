#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "cluster/kernel/kernel_sums.hpp"
#include "cluster/kernel/local_series.hpp"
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
  bool due() { return flat_ ? flat_->due() : pace_.due() || (gaussian_ && gaussian_->due()); }

 private:
  /// A cube of a grid. It gets a series once the sums within it have cost as much as making one.
  struct Cell {
    double points_summed = 0;
    std::optional<LocalSeries> series;
  };

  double log_sum(KernelSums& sums, const double* place, double* pull);

  int columns_ = 0;
  double bandwidth_ = 0;
  std::optional<BallSums> flat_;
  std::optional<KernelSums> gaussian_;
  /// By their centres.
  std::map<LocalSeries::Vector, Cell> cells_;
  Pace pace_;
};

}  // namespace cp::inline cluster
