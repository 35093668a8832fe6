#pragma once

#include "ui/draw/surface.hpp"

namespace cp::inline ui {

/// One colour, laid over a box with an opacity that is interpolated from a grid.
struct HeatLayer final : Layer {
  /// From 0 to 1. The first value is at the box's bottom left corner and the last at its top right.
  Matrix opacity;
  Box box;
  Colour colour = 0;

  void paint(Surface& surface, Surface::Clip clip) const override;
};

}  // namespace cp::inline ui
