#include "protocol/questions.hpp"

#include <algorithm>
#include <cmath>

namespace cp::inline protocol {

int Question::pair_of(int first, int second) const {
  const int low = std::min(first, second);
  return low * (2 * count(parts) - low - 1) / 2 + std::max(first, second) - low - 1;
}

bool Question::accepts(const Point& given) const {
  // An answer that is off by exactly the tolerance, in decimals, is within it.
  const auto near = [&](double a, double b) { return std::abs(a - b) <= tolerance * (1 + 1e-9); };
  for (int row = 0; row < right.rows; ++row) {
    if (std::ranges::equal(given, right.point(row), near)) return true;
  }
  return false;
}

}  // namespace cp::inline protocol
