#pragma once

#include <span>
#include <vector>

namespace cp::inline cluster {

struct PalettePicture {
  /// As the pixels are in core/pixels.hpp, without their alpha.
  std::vector<int> palette;
  /// Each pixel's place in the palette.
  std::vector<int> places;
};

/// A picture in at most `size` colours. k-means groups its different colours, each weighing as many
/// pixels as have it. A group is painted in its commonest colour, so flat areas keep theirs
/// exactly.
PalettePicture with_palette(std::span<const int> pixels, int size);

}  // namespace cp::inline cluster
