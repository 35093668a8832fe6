#include "app/view/cells.hpp"

#include <cmath>
#include <cstdio>

#include "texts/numbers.hpp"

namespace cp::inline app {

std::string shown_number(double x) {
  constexpr int kLongest = 13;
  std::string text = exact_number(x);
  if (count(text) > kLongest) {
    char rounded[32];
    const bool large = std::abs(x) >= 1e5 && std::abs(x) < 1e15;
    std::snprintf(rounded, sizeof rounded, large ? "%.0f" : "%.6g", x);
    text = rounded;
  }
  return with_thousands(text);
}

std::string shown_cell(const OwnColumn& column, int row) {
  if (!column.codes.empty()) return std::string(column.text(column.codes[row]));
  return std::isnan(column.numbers[row]) ? "" : shown_number(column.numbers[row]);
}

}  // namespace cp::inline app
