#pragma once

#include <cstdint>
#include <vector>

#include "ui/draw/surface.hpp"

namespace cp::inline ui {

/// The data points. Each is stamped from a ready-made sprite.
struct Dots final : Layer {
  struct Dot {
    Pixel at;
    Colour colour = 0;
    /// A disc, a ring, a cross, or a smaller disc.
    Role shape = Role::core;
  };

  std::vector<Dot> items;
  float radius = 4;
  /// Fills rings, and outlines discs that are large enough, so that overlapping ones stay apart.
  Colour ground = 0;

  void paint(Surface& surface, Surface::Clip clip) const override;
};

}  // namespace cp::inline ui
