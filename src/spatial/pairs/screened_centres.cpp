#include "spatial/pairs/screened_centres.hpp"

#include <cmath>
#include <utility>

#include "spatial/distance.hpp"

namespace cp::inline spatial {

ScreenedCentres::ScreenedCentres(const Matrix& centres, Point origin)
    : centres_(centres),
      screen_(centres, std::move(origin)),
      floors_(centres.rows + Screen::kGroup) {}

ScreenedCentres::Nearest ScreenedCentres::nearest(const Screen& rows, int row, const double* x) {
  const int k = centres_.rows;
  double* floors = floors_.data();
  screen_.floors_from(rows, row, 0, k, floors);
  // In lanes, because scalar minima would branch.
  simd::Pair least = simd::splat(HUGE_VAL);
  simd::Pair second = least;
  int best = 0;
  for (int c = 0; c < k; ++c) {
    const simd::Pair floor = simd::splat(floors[c]);
    best = floors[c] < least[0] ? c : best;
    second = simd::min(second, simd::max(least, floor));
    least = simd::min(least, floor);
  }
  const double ceiling = least[0] + 2 * (rows.error(row) + screen_.error(best));
  if (second[0] > ceiling) return {best, second[0] - ceiling};

  double shortest = HUGE_VAL;
  for (int c = 0; c < k; ++c) {
    if (floors[c] > ceiling) continue;
    const double squared = squared_distance(x, centres_.row(c), centres_.cols);
    if (squared < shortest) best = c;
    shortest = std::min(shortest, squared);
  }
  return {best};
}

}  // namespace cp::inline spatial
