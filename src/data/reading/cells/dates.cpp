#include "data/reading/cells/dates.hpp"

#include <algorithm>
#include <cmath>

#include "core/matrix.hpp"
#include "data/reading/cells/calendar.hpp"
#include "data/reading/cells/words.hpp"

namespace cp {
namespace {

constexpr std::string_view kMonths =
    "|jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec|january|february|march|april|june|july|"
    "august|september|october|november|december|";
constexpr std::string_view kBesideDates =
    "|t|z|q|am|pm|utc|gmt|mon|tue|wed|thu|fri|sat|sun|년|월|일|시|분|초|오전|오후|年|月|日|";
constexpr std::string_view kDateTitles =
    "|date|day|month|datetime|timestamp|created|updated|datum|fecha|날짜|일자|일시|년월|연월|"
    "년월일|"
    "日付|日期|";

bool is_year(double x) {
  return x >= 1900 && x <= 2100 && x == std::floor(x);
}

bool is_month(double x) {
  const double month = std::fmod(x, 100);
  return is_year(std::floor(x / 100)) && month >= 1 && month <= 12 && x == std::floor(x);
}

/// From 1954 to 2064.
bool is_serial(double x) {
  return x >= 20'000 && x <= 60'000;
}

/// Five or more whole days within three years, from 2009 to 2036. Few quantities are so confined.
bool are_recent_serials(const std::vector<double>& values) {
  double low = 50'000;
  double high = 0;
  int days = 0;
  bool all_round = true;
  for (const double x : values) {
    if (std::isnan(x)) continue;
    if (x < 40'000 || x > 50'000 || x != std::floor(x)) return false;
    low = std::min(low, x);
    high = std::max(high, x);
    all_round = all_round && std::fmod(x, 10) == 0;
    ++days;
  }
  return days >= 5 && high - low <= 3 * 366 && !all_round;
}

/// From 1985 to 2049, in seconds or in thousandths, millionths or billionths of them.
bool is_unix_time(double x) {
  while (x > 1e11) x /= 1000;
  return x >= 5e8 && x <= 2.5e9;
}

struct Digits {
  int length = 0;
  int value = 0;
  /// What follows them.
  char mark = 0;
};

std::vector<Digits> digit_groups(std::string_view cell) {
  std::vector<Digits> groups;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    Digits group;
    for (; at < cell.size() && is_digit(cell[at]); ++at) {
      if (++group.length <= 4) group.value = 10 * group.value + (cell[at] - '0');
    }
    if (at < cell.size()) group.mark = cell[at];
    if (group.length > 0) groups.push_back(group);
  }
  return groups;
}

}  // namespace

bool is_date_text(std::string_view cell) {
  if (cell.size() > 40) return false;
  bool names_month = false;
  for (const std::string_view word : words_of(cell)) {
    if (is_among(word, kMonths)) {
      names_month = true;
    } else if (!is_among(word, kBesideDates)) {
      return false;
    }
  }
  const std::vector<Digits> groups = digit_groups(cell);
  if (names_month) return !groups.empty() && groups[0].length <= 4;
  if (groups.size() < 2) return false;
  const auto within = [&](int i, int most) {
    return groups[i].length <= 2 && groups[i].value <= most;
  };
  const auto full_year = [&](int i) { return groups[i].length == 4 && groups[i].value < 2200; };
  if (groups[0].mark == ':') return within(0, 24) && groups[1].length == 2 && within(1, 59);
  if (full_year(0)) return within(1, 12) && (count(groups) == 2 || within(2, 31));
  if (count(groups) == 2) return within(0, 12) && full_year(1);
  return within(0, 31) && within(1, 31) && (full_year(2) || groups[2].length == 2) &&
         (count(groups) == 3 || groups[2].mark != groups[1].mark);
}

bool is_period(double value) {
  const double hundredths = std::round(100 * value);
  return is_year(value) || is_month(value) ||
         (std::abs(100 * value - hundredths) < 1e-6 && is_month(hundredths));
}

bool is_packed_day(double x) {
  if (x != std::floor(x) || x >= 1e14) return false;
  while (x >= 1e8) {
    if (std::fmod(x, 100) >= 60) return false;
    x = std::floor(x / 100);
  }
  const double day = std::fmod(x, 100);
  return is_month(std::floor(x / 100)) && day >= 1 && day <= 31;
}

double counted_days(double x) {
  constexpr double kSerialOf1970 = 25'569;
  if (is_serial(x)) return x - kSerialOf1970;
  if (!is_unix_time(x)) return x;
  while (x > 1e11) x /= 1000;
  return x / kDaySeconds;
}

bool are_dates(const std::vector<double>& values, std::string_view title, std::string_view unit) {
  const auto all = [&](bool (*holds)(double)) {
    return std::ranges::all_of(values, [&](double x) { return std::isnan(x) || holds(x); });
  };
  if (all(is_packed_day) || (unit.empty() && are_recent_serials(values))) return true;
  if (is_among(title, "|year|yr|jahr|año|연도|년도|기준연도|기준년도|시점|年|年度|") ||
      is_among(unit, "|년|年|"))
    return all([](double x) { return is_period(x) || (x >= 1000 && x < 1900); });
  const bool titled = mentions(title, kDateTitles);
  // "Steps a day" and "price a month" are quantities.
  if (titled && !mentions(title, "|per|a|") && (all(is_period) || all(is_serial))) return true;
  return (titled || mentions(title, "|time|ts|epoch|시각|")) && all(is_unix_time);
}

}  // namespace cp
