#include "texts/numbers.hpp"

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

}  // namespace

std::string readable_number(double x) {
  if (std::isnan(x)) return "NaN";
  if (std::isinf(x)) return x > 0 ? "∞" : "-∞";
  if (std::abs(x) < 999.95 || std::abs(x) >= 1e15) return print("%.*g", 4, x);
  std::string text = print("%.*f", 0, x);
  for (int at = static_cast<int>(text.size()) - 3; at > (x < 0 ? 1 : 0); at -= 3)
    text.insert(at, ",");
  return text;
}

std::string exact_number(double x) {
  if (std::isnan(x)) return "NaN";
  if (std::isinf(x)) return x > 0 ? "Infinity" : "-Infinity";
  for (int digits = 15;; ++digits) {
    std::string text = print("%.*g", digits, x);
    if (digits == 17 || std::strtod(text.c_str(), nullptr) == x) return text;
  }
}

}  // namespace cp
