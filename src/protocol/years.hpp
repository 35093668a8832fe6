#pragma once

#include <string>

// Among the points, a date is a year with a fraction: 2024.5 is the middle of 2024.
namespace cp::inline protocol {

inline constexpr double kDaySeconds = 86'400;
/// The mean year, of 365.2425 days.
inline constexpr double kYearSeconds = 31'556'952;

/// From seconds since 1970.
constexpr double in_years(double seconds) {
  return 1970 + seconds / kYearSeconds;
}

/// "2024-03-10", or "2024-03-10 14:05", from days since 1970.
std::string date_text(double days, bool with_time = false);

}  // namespace cp::inline protocol
