#include "texts/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace cp {
namespace {

std::string print(const char* format, int precision, double x) {
  char text[40];
  std::snprintf(text, sizeof text, format, precision, x == 0 ? 0.0 : x);
  return text;
}

/// What `%.15g` prints for the short numbers of most tables, many times sooner. Otherwise empty.
std::string few_decimals(double x) {
  constexpr std::size_t kDecimals = 6;
  if (x == 0) return "0";
  const double millionths = std::round(std::abs(x) * 1e6);
  if (millionths < 100 || millionths >= 1e15 || millionths / 1e6 != std::abs(x)) return {};
  std::string text = std::to_string(static_cast<long long>(millionths));
  if (text.size() <= kDecimals) text.insert(0, kDecimals + 1 - text.size(), '0');
  text.insert(text.size() - kDecimals, ".");
  while (text.back() == '0') text.pop_back();
  if (text.back() == '.') text.pop_back();
  return x < 0 ? '-' + text : text;
}

}  // namespace

std::string readable_number(double x) {
  if (std::isnan(x)) return "NaN";
  if (std::isinf(x)) return x > 0 ? "∞" : "-∞";
  if (std::abs(x) < 999.95 || std::abs(x) >= 1e15) return print("%.*g", 4, x);
  return with_thousands(print("%.*f", 0, x));
}

std::string with_thousands(std::string number) {
  const int first = number.starts_with('-') ? 1 : 0;
  const std::size_t end = std::min(number.find_first_not_of("-0123456789"), number.size());
  for (int at = static_cast<int>(end) - 3; at > first; at -= 3) number.insert(at, ",");
  return number;
}

std::string exact_number(double x) {
  if (std::isnan(x)) return "NaN";
  if (std::isinf(x)) return x > 0 ? "Infinity" : "-Infinity";
  if (std::string text = few_decimals(x); !text.empty()) return text;
  for (int digits = 15;; ++digits) {
    std::string text = print("%.*g", digits, x);
    if (digits == 17 || std::strtod(text.c_str(), nullptr) == x) return text;
  }
}

}  // namespace cp
