#pragma once

#include "core/value.hpp"
#include "ui/draw/surface.hpp"

namespace cp::inline ui {

/// A picture stretched over a box, with a chequer where it is transparent. Each pixel of the screen
/// takes the nearest of the picture's, so that no new colours appear.
struct Bitmap final : Layer {
  /// Integers, each a `Colour`.
  Value pixels;
  int width = 0;
  Box box;

  void paint(Surface& surface, Surface::Clip clip) const override;
};

}  // namespace cp::inline ui
