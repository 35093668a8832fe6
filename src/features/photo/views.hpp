#pragma once

#include "app/scene/table.hpp"
#include "features/photo/photo.hpp"
#include "ui/widgets/ui.hpp"

// `result` holds the values of analysis/segmentation.hpp, or nothing yet.
namespace cp::inline features {

/// The original and the result, side by side or one above the other, whichever shows them larger.
void draw_photo_pair(Ui& ui, const Record& strip, const Record& result, Box box);

/// Each colour, as wide as its share of the picture.
void draw_palette(Ui& ui, const Record& result, const Box& box);

/// The sample's pixels and the palette in the RGB cube, which turns when it is dragged.
void draw_colour_cube(Ui& ui, Studio& studio, const Table& sample, const Record& result,
                      const Box& box);

}  // namespace cp::inline features
