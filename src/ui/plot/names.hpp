#pragma once

#include <span>
#include <string>
#include <vector>

#include "ui/draw/painter.hpp"

namespace cp::inline ui {

bool overlap(const Box& a, const Box& b);

/// Writes each point's name beside it, within `plot`, on the side that hides the fewest points.
/// A name that would run into an earlier one, or into what is `taken`, on every side is left out.
void draw_point_names(Painter& paint, Colour ink, const Box& plot, std::span<const Pixel> points,
                      std::span<const std::string> names, float radius, std::vector<Box> taken);

}  // namespace cp::inline ui
