#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "app/view/camera.hpp"
#include "ui/theme.hpp"

namespace cp::inline ui {

/// An alpha from 0 to 255 as a weight for `blend`.
inline std::uint32_t weight_of(std::uint32_t alpha) {
  return alpha + (alpha >> 7U);
}

/// The pixels of one frame, in the layout of a canvas's ImageData.
struct Surface {
  /// Device pixels; `right` and `bottom` are past the end.
  struct Clip {
    int left, top, right, bottom;
  };

  int width = 0;
  int height = 0;
  /// Device pixels per CSS pixel.
  float ratio = 1;
  std::vector<Colour> pixels;
  /// Whether a layer needs more frames to show all that it should.
  bool unfinished = false;

  /// Makes it ready for a frame that paints every pixel.
  void reset(int columns, int rows, float new_ratio) {
    width = columns, height = rows, ratio = new_ratio, unfinished = false;
    pixels.resize(static_cast<std::size_t>(columns) * rows);
  }
  Colour* row(int y) { return pixels.data() + y * width; }
  Clip clip(const Box& box) const {
    const auto device = [this](float at, int most) {
      return std::clamp(static_cast<int>(std::lround(at * ratio)), 0, most);
    };
    return {device(box.left, width), device(box.top, height), device(box.right, width),
            device(box.bottom, height)};
  }
};

/// Something with too many parts to be triangles, which paints itself.
class Layer {
 public:
  virtual ~Layer() = default;
  virtual void paint(Surface& surface, Surface::Clip clip) const = 0;
};

}  // namespace cp::inline ui
