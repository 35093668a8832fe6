#include "cluster/kernel/density_heat.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cp::inline cluster {
namespace {

// Along the longest side.
constexpr int kPlaneCells = 128;
constexpr int kLineCells = 512;

// In bandwidths: where the kernel has become too faint to see.
double visible_reach(Kernel kernel) {
  if (is_compact(kernel)) return 1;
  return kernel == Kernel::gaussian ? 3.5 : 6;
}

// Shares each point among the corners of its cell.
Matrix bin_points(const Matrix& X, const std::vector<double>& weights, int rows,
                  const Bounds& bounds, double cell) {
  const bool plane = X.cols == 2;
  const auto position = [&](const double* x, int j) { return (x[j] - bounds.low[j]) / cell; };
  const auto cells = [&](int j) { return static_cast<int>(position(bounds.high.data(), j)) + 2; };
  Matrix bins(plane ? cells(1) : 1, cells(0));
  for (int i = 0; i < rows; ++i) {
    const double x = position(X.row(i), 0);
    const double y = plane ? position(X.row(i), 1) : 0;
    const int left = static_cast<int>(x);
    const int below = static_cast<int>(y);
    const double weight = weights.empty() ? 1 : weights[i];
    const auto share = [&](int row, double amount) {
      bins(row, left) += amount * (left + 1 - x);
      bins(row, left + 1) += amount * (x - left);
    };
    share(below, weight * (below + 1 - y));
    if (plane) share(below + 1, weight * (y - below));
  }
  return bins;
}

// The kernel on the grid, scaled to add up to `total`.
Matrix stencil_of(Kernel kernel, double cell_in_bandwidths, int radius, bool plane, double total) {
  const int middle = plane ? radius : 0;
  Matrix stencil(2 * middle + 1, 2 * radius + 1);
  for (int y = -middle; y <= middle; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      const double u = x == 0 && y == 0 ? 0 : std::sqrt(x * x + y * y) * cell_in_bandwidths;
      stencil(y + middle, x + radius) = kernel_height(kernel, u);
    }
  }
  const double scale = total / std::accumulate(stencil.data.begin(), stencil.data.end(), 0.0);
  for (double& height : stencil.data) height *= scale;
  return stencil;
}

Matrix convolve(const Matrix& bins, const Matrix& stencil) {
  Matrix sums(bins.rows + stencil.rows - 1, bins.cols + stencil.cols - 1);
  for (int y = 0; y < bins.rows; ++y) {
    for (int x = 0; x < bins.cols; ++x) {
      const double amount = bins(y, x);
      if (amount == 0) continue;
      for (int row = 0; row < stencil.rows; ++row) {
        double* __restrict to = sums.row(y + row) + x;
        const double* from = stencil.row(row);
        for (int i = 0; i < stencil.cols; ++i) to[i] += amount * from[i];
      }
    }
  }
  return sums;
}

}  // namespace

Heat density_heat(const Matrix& X, const std::vector<double>& weights, int rows, Kernel kernel,
                  double bandwidth) {
  if (X.cols > 2) return {};
  const bool plane = X.cols == 2;
  const Bounds bounds = bounds_of(X);
  const double reach = visible_reach(kernel) * bandwidth;
  const double cell = (bounds.longest_side() + 2 * reach) / (plane ? kPlaneCells : kLineCells);
  const double total =
      weights.empty() ? X.rows : std::accumulate(weights.begin(), weights.end(), 0.0);
  const double unit = total * (plane ? cell * cell : cell);
  if (bandwidth == 0 || !std::isnormal(unit)) return {};

  const int radius = static_cast<int>(reach / cell) + 1;
  Heat heat{bounds.low, bounds.low,
            convolve(bin_points(X, weights, rows, bounds, cell),
                     stencil_of(kernel, cell / bandwidth, radius, plane, 1 / unit))};
  for (int j = 0; j < X.cols; ++j) {
    heat.low[j] -= radius * cell;
    heat.high[j] += ((j == 0 ? heat.values.cols : heat.values.rows) - 1 - radius) * cell;
  }
  return heat;
}

}  // namespace cp::inline cluster
