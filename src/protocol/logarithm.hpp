#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "protocol/column.hpp"

// A column of the points that holds logarithms. Its name and unit say so, and so a link does too.
namespace cp::inline protocol {

/// To base 10. The shifted one is that of 1 + |x|, with the sign of x, and takes any number.
enum class Logarithm : std::uint8_t { none, plain, shifted };
inline constexpr std::array kLogarithms{"none", "plain", "shifted"};
inline std::span<const char* const> words_of(Logarithm /*log*/) {
  return kLogarithms;
}

/// NaN where there is none.
double logarithm_of(double x, Logarithm log);
double antilogarithm_of(double y, Logarithm log);

/// "log10(price)", whose unit is "log10 $".
Column logged_column(Column plain, Logarithm log);
/// The reverse. Any other column stays as it is.
std::pair<Column, Logarithm> unlogged_column(const Column& column);

}  // namespace cp::inline protocol
