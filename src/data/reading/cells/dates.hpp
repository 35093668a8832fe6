#pragma once

#include <string_view>
#include <vector>

// Telling dates and times from other cells. data/reading/cells/calendar.hpp reads them.
namespace cp {

/// Such as "2024-03-10", "10/3/24", "Jun 12 1998", "2024년 3월" or "14:05". A month's name alone is
/// not one.
bool is_date_text(std::string_view cell);

/// A year, alone or with its month, as in 2024, 202403 and 2024.03.
bool is_period(double value);

/// yyyymmdd, which an hour, minutes and seconds may follow.
bool is_packed_day(double x);

/// Excel's serial or a Unix time, as days since 1970. Any other number, such as a year, stays.
double counted_days(double x);

/// Whether a column's numbers are dates: 20240310 and a few recent years of Excel's serials
/// under any title; and years, months, Excel's
/// serials and Unix times under a title or a unit that says so. NaN is passed over.
bool are_dates(const std::vector<double>& values, std::string_view title, std::string_view unit);

}  // namespace cp
