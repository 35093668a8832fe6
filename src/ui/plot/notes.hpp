#pragma once

#include "texts/texts.hpp"
#include "ui/plot/points.hpp"

namespace cp::inline ui {

/// Draws the notes of the step on show. Their words go where they cover the fewest points, and
/// clear of what is `taken`, to which they add.
void draw_notes(Painter& paint, const Theme& theme, const Picture& picture, const Points& points,
                std::vector<Box>& taken);

/// A sentence for each, for those who cannot see them.
std::vector<std::string> spoken_notes(const Texts& texts, const Picture& picture);

}  // namespace cp::inline ui
