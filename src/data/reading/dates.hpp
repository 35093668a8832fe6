#pragma once

#include <string_view>
#include <vector>

// Telling dates and times from other cells. None is turned into a value.
namespace cp {

/// Such as "2024-03-10", "10/3/24", "Jun 12 1998", "2024년 3월" or "14:05". A month's name alone is
/// not one.
bool is_date_text(std::string_view cell);

/// A year, alone or with its month, as in 2024, 202403 and 2024.03.
bool is_period(double value);

/// Whether a column's numbers are dates: 20240310 and a few recent years of Excel's serials
/// under any title; and years, months, Excel's
/// serials and Unix times under a title or a unit that says so. NaN is passed over.
bool are_dates(const std::vector<double>& values, std::string_view title, std::string_view unit);

}  // namespace cp
