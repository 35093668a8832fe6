#include "app/view/plot_space.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace cp::inline app {
namespace {

/// To within a thin slice, which takes linear time.
std::vector<int> back_to_front(const Matrix& turned, double radius) {
  constexpr int kSlices = 128;
  std::vector<std::uint8_t> slices(turned.rows);
  std::array<int, kSlices + 1> starts{};
  for (int row = 0; row < turned.rows; ++row) {
    const int slice = static_cast<int>((turned.data[3 * row + 2] / radius + 1) * kSlices / 2);
    slices[row] = slice < 0 ? 0 : slice < kSlices ? slice : kSlices - 1;
    ++starts[slices[row] + 1];
  }
  for (int s = 0; s < kSlices; ++s) starts[s + 1] += starts[s];
  std::vector<int> order(turned.rows);
  for (int row = 0; row < turned.rows; ++row) order[starts[slices[row]]++] = row;
  return order;
}

Plotted in_the_round(const Matrix& places, Turn turn) {
  constexpr double kDegree = std::numbers::pi / 180;
  const double cy = std::cos(turn.yaw * kDegree);
  const double sy = std::sin(turn.yaw * kDegree);
  const double cp = std::cos(turn.pitch * kDegree);
  const double sp = std::sin(turn.pitch * kDegree);
  Plotted plotted{.turn = {{3, 3, {cy, 0, sy, sp * sy, cp, -sp * cy, -cp * sy, sp, cp * cy}},
                           Point(3),
                           Point(3)},
                  .cube = bounds_of(places)};
  double squared = 0;
  for (int j = 0; j < 3; ++j) {
    const double half = (plotted.cube.high[j] - plotted.cube.low[j]) / 2;
    plotted.turn.from[j] = plotted.cube.low[j] + half;
    squared += half * half;
  }
  // The bounds hold the box however it is turned, so that the view keeps its zoom.
  const double radius = squared > 0 ? std::sqrt(squared) : 1;
  const auto X = std::make_shared<Matrix>(plotted.turn(places));
  plotted.order = back_to_front(*X, radius);
  const double reach = 0.92 * radius;
  plotted.table =
      std::make_shared<Table>(Table{.X = X, .bounds = {Point(3, -reach), Point(3, reach)}});
  return plotted;
}

}  // namespace

Turn Turn::moved(double right, double down) const {
  return {std::remainder(std::round(yaw + right), 360),
          std::clamp(std::round(pitch + down), -90.0, 90.0)};
}

void PlotSpace::take(const Value& places, TablePtr fitted) {
  if (places != places_) own_ = {};
  places_ = places;
  fitted_ = std::move(fitted);
}

const Plotted& PlotSpace::view(const Scene& scene, Turn turn) const {
  const Table& table = scene.table();
  if (places_.is_none() || places_.matrix().rows != table.rows() ||
      fitted_->lineage != table.lineage || (fitted_->X != table.X && fitted_->ids != table.ids)) {
    plain_.table = scene.data.table;
    plain_.axes = scene.visible_axes();
    return plain_;
  }
  if (places_.matrix().cols == 3) {
    if (!own_.table || turn != turn_) own_ = in_the_round(places_.matrix(), turn);
    turn_ = turn;
  } else if (!own_.table) {
    own_.table = std::make_shared<Table>(Table{.X = places_.shared_matrix()});
  }
  return own_;
}

}  // namespace cp::inline app
