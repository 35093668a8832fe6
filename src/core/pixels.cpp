#include "core/pixels.hpp"

#include <algorithm>

namespace cp {

Matrix pixel_rows(const Record& strip, std::span<const int> places, double position) {
  const std::vector<int>& pixels = strip["pixels"].integers();
  const int width = strip["width"].integer();
  const int top = strip["top"].integer();
  const double unit = 255 * position / std::max(width, strip["height"].integer());
  Matrix X(count(places), position > 0 ? 5 : 3);
  double* cell = X.data.data();
  for (const int place : places) {
    const auto pixel = static_cast<unsigned>(pixels[place]);
    *cell++ = pixel & 0xFFU;
    *cell++ = (pixel >> 8U) & 0xFFU;
    *cell++ = (pixel >> 16U) & 0xFFU;
    if (position <= 0) continue;
    const int line = top + place / width;
    *cell++ = (place % width + 0.5) * unit;
    *cell++ = (line + 0.5) * unit;
  }
  return X;
}

}  // namespace cp
