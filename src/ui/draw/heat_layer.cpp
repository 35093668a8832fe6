#include "ui/draw/heat_layer.hpp"

namespace cp::inline ui {
namespace {

struct Between {
  int first;
  float share;
};

Between locate(double fraction, int samples) {
  const double at = std::clamp(fraction, 0.0, 1.0) * (samples - 1);
  const int first = std::min(static_cast<int>(at), samples - 2);
  return {first, static_cast<float>(at - first)};
}

}  // namespace

void HeatLayer::paint(Surface& surface, Surface::Clip clip) const {
  if (opacity.rows < 2 || opacity.cols < 2) return;
  const Surface::Clip own = surface.clip(box);
  const int left = std::max(own.left, clip.left);
  std::vector<Between> columns;
  for (int x = left; x < std::min(own.right, clip.right); ++x) {
    columns.push_back(locate(((x + 0.5) / surface.ratio - box.left) / box.width(), opacity.cols));
  }
  std::vector<float> line(opacity.cols);
  for (int y = std::max(own.top, clip.top); y < std::min(own.bottom, clip.bottom); ++y) {
    const auto [row, share] =
        locate((box.bottom - (y + 0.5) / surface.ratio) / box.height(), opacity.rows);
    for (int j = 0; j < opacity.cols; ++j)
      line[j] = 256 * (opacity(row, j) + (opacity(row + 1, j) - opacity(row, j)) * share);
    Colour* pixel = surface.row(y) + left;
    for (const auto [first, across] : columns) {
      const auto weight = static_cast<int>(line[first] + (line[first + 1] - line[first]) * across);
      if (weight > 0) *pixel = blend(*pixel, colour, weight);
      ++pixel;
    }
  }
}

}  // namespace cp::inline ui
