#include "ui/draw/bitmap.hpp"

namespace cp::inline ui {

void Bitmap::paint(Surface& surface, Surface::Clip clip) const {
  const std::vector<int>& all = pixels.integers();
  const int height = count(all) / width;
  const Surface::Clip own = surface.clip(box);
  const auto nearest = [](int at, int low, int high, int size) {
    return (2 * (at - low) + 1) * size / (2 * (high - low));
  };
  const int left = std::max(own.left, clip.left);
  std::vector<int> columns;
  for (int x = left; x < std::min(own.right, clip.right); ++x)
    columns.push_back(nearest(x, own.left, own.right, width));
  const int square = std::max(1, static_cast<int>(8 * surface.ratio));
  for (int y = std::max(own.top, clip.top); y < std::min(own.bottom, clip.bottom); ++y) {
    const int* line = all.data() + nearest(y, own.top, own.bottom, height) * width;
    Colour* row = surface.row(y);
    int x = left;
    for (const int column : columns) {
      auto colour = static_cast<Colour>(line[column]);
      if (const unsigned alpha = colour >> 24U; alpha < 255) {
        const bool odd = (x / square + y / square) % 2 != 0;
        colour = blend(blend(row[x], rgb(0x808080), odd ? 56 : 16), colour, alpha);
      }
      row[x++] = colour;
    }
  }
}

}  // namespace cp::inline ui
