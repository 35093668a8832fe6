#include "protocol/logarithm.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace cp::inline protocol {
namespace {

/// In the order of `Logarithm`. A bracket closes them.
constexpr std::string_view kOpenings[] = {"", "log10(", "log10(1 + "};
constexpr std::string_view kUnit = "log10";

}  // namespace

double logarithm_of(double x, Logarithm log) {
  if (log == Logarithm::shifted) return std::copysign(std::log10(1 + std::abs(x)), x);
  if (log == Logarithm::plain) return x > 0 ? std::log10(x) : NAN;
  return x;
}

double antilogarithm_of(double y, Logarithm log) {
  if (log == Logarithm::none) return y;
  const double x =
      log == Logarithm::plain ? std::pow(10, y) : std::copysign(std::pow(10, std::abs(y)) - 1, y);
  // To twelve digits, so that 250 comes back as 250.
  const double scale = std::pow(10, 11 - std::floor(std::log10(std::abs(x))));
  return scale >= 1 && scale < 1e22 ? std::round(x * scale) / scale : x;
}

Column logged_column(Column plain, Logarithm log) {
  if (log == Logarithm::none) return plain;
  plain.name.insert(0, kOpenings[static_cast<int>(log)]) += ')';
  plain.unit.insert(0, plain.unit.empty() ? "" : " ").insert(0, kUnit);
  return plain;
}

std::pair<Column, Logarithm> unlogged_column(const Column& column) {
  const auto& [name, kind, unit] = column;
  for (const Logarithm log : {Logarithm::shifted, Logarithm::plain}) {
    const std::string_view opening = kOpenings[static_cast<int>(log)];
    if (!unit.starts_with(kUnit) || !name.starts_with(opening) || !name.ends_with(')')) continue;
    return {{name.substr(opening.size(), name.size() - opening.size() - 1), kind,
             unit.substr(std::min(unit.size(), kUnit.size() + 1))},
            log};
  }
  return {column, Logarithm::none};
}

}  // namespace cp::inline protocol
