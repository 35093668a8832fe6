#include "protocol/years.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>

namespace cp::inline protocol {

std::string date_text(double days, bool with_time) {
  using namespace std::chrono;
  const int whole = static_cast<int>(std::floor(days));
  const int minute = std::min(static_cast<int>(std::lround((days - whole) * 1440)), 1439);
  const year_month_day date{sys_days{std::chrono::days{whole}}};
  char text[64];
  std::snprintf(text, sizeof text, with_time ? "%04d-%02u-%02u %02d:%02d" : "%04d-%02u-%02u",
                static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                static_cast<unsigned>(date.day()), minute / 60, minute % 60);
  return text;
}

}  // namespace cp::inline protocol
