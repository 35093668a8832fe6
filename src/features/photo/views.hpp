#pragma once

#include "app/scene/table.hpp"
#include "features/photo/photo.hpp"
#include "ui/widgets/ui.hpp"

namespace cp::inline features {

/// The values of analysis/learning/segmentation.hpp, or none yet.
struct Repainted {
  Value pixels;
  Value palette;
  Value counts;
  std::optional<int> top;
  CP_RECORD(pixels, palette, counts, top)
};

/// The original and the result, side by side or one above the other, whichever shows them larger.
void draw_photo_pair(Ui& ui, const Strip& strip, const Repainted& result, Box box);

/// Each colour, as wide as its share of the picture.
void draw_palette(Ui& ui, const Repainted& result, const Box& box);

/// The sample's pixels and the palette in the RGB cube, which turns when it is dragged.
void draw_colour_cube(Ui& ui, Studio& studio, const Table& sample, const Repainted& result,
                      const Box& box);

}  // namespace cp::inline features
