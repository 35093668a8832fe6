#include "app/view/cells.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "protocol/column_words.hpp"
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
  const int first = x < 0 ? 1 : 0;
  const auto end = static_cast<int>(std::min(text.find_first_not_of("-0123456789"), text.size()));
  for (int at = end - 3; at > first; at -= 3) text.insert(at, ",");
  return text;
}

std::string shown_cell(const OwnColumn& column, int row) {
  if (!column.codes.empty()) return std::string(column.text(column.codes[row]));
  return std::isnan(column.numbers[row]) ? "" : shown_number(column.numbers[row]);
}

std::string shown_title(const Texts& texts, const OwnColumn& column) {
  const std::string key = "column." + column.name;
  return title_of({.name = texts.has(key) ? texts[key] : column.name, .unit = column.unit});
}

}  // namespace cp::inline app
