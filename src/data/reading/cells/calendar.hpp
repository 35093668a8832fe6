#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/years.hpp"

// Dates as values, in the Gregorian calendar. A time without a zone is taken for UTC.
namespace cp {

/// How 01/02/03 is read.
enum class DateOrder : std::uint8_t { month_first, day_first, year_first };
inline constexpr std::array kDateOrders{"mdy", "dmy", "ymd"};
inline std::span<const char* const> words_of(DateOrder /*order*/) {
  return kDateOrders;
}

struct CellDate {
  /// Since 1970.
  double seconds = 0;
  /// Whether it took the order to read it.
  bool ordered = false;
};

/// Such as "2024-03-10 14:05+09:00", "10/3/24", "Jun 12 1998", "2024년 3월", "2024 Q1" or
/// "20240310". Years of two digits run from 1969 to 2068. `format` gets its spelling for
/// `strptime`, or is emptied if that cannot read it.
std::optional<CellDate> read_date(std::string_view cell, DateOrder order,
                                  std::string* format = nullptr);

}  // namespace cp
