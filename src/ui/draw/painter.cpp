#include "ui/draw/painter.hpp"

#include <array>

namespace cp::inline ui {

void Painter::segment(Pixel from, Pixel to, Colour colour, float width) {
  line(std::array{from, to}, colour, width, false);
}

void Painter::dashes(Pixel from, Pixel to, Colour colour, float width) {
  constexpr float kMostDashes = 400;
  const float dashes =
      std::clamp(std::round(std::hypot(to.x - from.x, to.y - from.y) / 8), 1.0F, kMostDashes);
  const auto at = [&](float dash) {
    return Pixel{from.x + (to.x - from.x) * dash / dashes,
                 from.y + (to.y - from.y) * dash / dashes};
  };
  for (int dash = 0; dash < dashes; ++dash)
    segment(at(dash + 0.2F), at(dash + 0.8F), colour, width);
}

void Painter::card(const Box& box, Colour fill, Colour edge, float rounding) {
  this->box(box, edge, rounding);
  this->box(box.inset(1, 1), fill, std::max(rounding - 1, 0.0F));
}

}  // namespace cp::inline ui
