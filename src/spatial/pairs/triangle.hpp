#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

namespace cp::inline spatial {

/// The pairs of some rows, cut into numbered square tiles, of which the mirror images are left out.
struct Triangle {
  int rows = 0;
  int side = 1;

  struct Range {
    int begin = 0;
    int end = 0;

    int size() const { return end - begin; }
  };
  /// `later` does not start before `earlier`.
  struct Tile {
    Range later;
    Range earlier;
  };

  int blocks() const { return (rows + side - 1) / side; }
  Range block(int number) const { return {number * side, std::min(rows, (number + 1) * side)}; }
  static int number(int later, int earlier) { return later * (later + 1) / 2 + earlier; }
  int tiles() const { return number(blocks(), 0); }
  Tile tile(int tile) const {
    const int later = static_cast<int>((std::sqrt(8.0 * tile + 1) - 1) / 2);
    return {block(later), block(tile - number(later, 0))};
  }

  auto fields() { return std::tie(rows, side); }
};

}  // namespace cp::inline spatial
