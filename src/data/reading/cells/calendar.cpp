#include "data/reading/cells/calendar.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "data/reading/cells/words.hpp"

namespace cp {
namespace {

using Text = std::string_view;

constexpr Text kMonths[] = {"|jan|january|", "|feb|february|", "|mar|march|",
                            "|apr|april|",   "|may|",          "|jun|june|",
                            "|jul|july|",    "|aug|august|",   "|sep|sept|september|",
                            "|oct|october|", "|nov|november|", "|dec|december|"};
constexpr Text kWeekdays =
    "|mon|tue|wed|thu|fri|sat|sun|monday|tuesday|wednesday|thursday|friday|saturday|sunday|";
/// Words that say nothing which the order of the numbers does not.
constexpr Text kMarkers = "|t|z|utc|gmt|st|nd|rd|th|년|월|일|시|분|초|年|月|日|";

/// A run of digits, a word, or one other sign.
struct Token {
  Text text;
  /// What `strptime` calls it, or null if it stands for itself.
  const char* code = nullptr;

  bool is_number() const { return !text.empty() && is_digit(text[0]); }
  int digits() const { return static_cast<int>(text.size()); }
  double number() const {
    double value = 0;
    for (const char digit : text) value = 10 * value + (digit - '0');
    return value;
  }
};

class DateParser {
 public:
  DateParser(Text cell, DateOrder order) : order_(order) { sound_ = split(cell); }

  std::optional<CellDate> parse() {
    if (!sound_ || !read_words() || !read_clock() || !read_day()) return std::nullopt;
    using namespace std::chrono;
    const year_month_day date{year(year_), month(month_), day(day_)};
    if (year_ < 1000 || !date.ok()) return std::nullopt;
    const auto days = static_cast<double>(sys_days(date).time_since_epoch().count());
    return CellDate{days * kDaySeconds + clock_, ordered_};
  }

  std::string format() const {
    std::string text;
    for (int i = 0; i < size_ && portable_; ++i)
      text += tokens_[i].code != nullptr ? tokens_[i].code : tokens_[i].text;
    return text;
  }

 private:
  static constexpr int kMostTokens = 32;

  bool add(Text text) {
    if (size_ == kMostTokens) return false;
    tokens_[size_++] = {text};
    return true;
  }

  /// 20240310, which a time may follow; or 202403.
  bool add_packed(Text digits) {
    if (size_ > 0 || digits.size() % 2 == 1 || digits.size() > 14) return false;
    add(digits.substr(0, 4));
    for (std::size_t at = 4; at < digits.size(); at += 2) add(digits.substr(at, 2));
    packed_ = true;
    return true;
  }

  bool split(Text cell) {
    const auto in_word = [](char c) { return is_letter(c) || !is_ascii(c); };
    while (!cell.empty()) {
      std::size_t end = 1;
      const bool number = is_digit(cell[0]);
      while (end < cell.size() &&
             (number ? is_digit(cell[end]) : in_word(cell[0]) && in_word(cell[end])))
        ++end;
      const Text text = cell.substr(0, end);
      if (end == 1 && !number && !in_word(text[0]) && Text(" -/.,:+'").find(text) == Text::npos)
        return false;
      if (!(number && end > 4 && size_ == 0 ? add_packed(text) : add(text))) return false;
      cell.remove_prefix(end);
    }
    return true;
  }

  /// Empty past the end.
  Token& at(int i) { return tokens_[std::min(i, kMostTokens)]; }

  bool read_words() {
    for (int i = 0; i < size_; ++i) {
      Token& token = tokens_[i];
      const Text word = token.text;
      if ((is_ascii(word[0]) && !is_letter(word[0])) || is_among(word, kMarkers)) continue;
      const auto* named =
          std::ranges::find_if(kMonths, [&](Text names) { return is_among(word, names); });
      if (named != std::end(kMonths) && month_ == 0) {
        month_ = static_cast<int>(named - kMonths) + 1;
        token.code = word.size() == 3 ? "%b" : "%B";
        portable_ = portable_ && !is_among(word, "|sept|");
      } else if (is_among(word, kWeekdays)) {
        token.code = word.size() == 3 ? "%a" : "%A";
      } else if (is_among(word, "|am|pm|오전|오후|")) {
        half_day_ = is_among(word, "|pm|오후|") ? 12 : 0;
        token.code = "%p";
        portable_ = portable_ && is_ascii(word[0]);
      } else if (is_among(word, "|q|") && at(i + 1).is_number() && at(i + 1).digits() == 1) {
        month_ = 3 * static_cast<int>(at(i + 1).number()) - 2;
        at(i + 1).code = "";
        portable_ = false;
        if (month_ < 1) return false;
      } else {
        return false;
      }
    }
    return true;
  }

  /// Adds a part of the time of day, which is below `end`.
  bool take_time(Token& token, const char* code, int end, int worth) {
    token.code = code;
    clock_ += worth * token.number();
    return token.is_number() && token.digits() <= 2 && token.number() < end;
  }

  bool read_zone(int i) {
    if (at(i).text == " ") ++i;
    if (is_among(at(i).text, "|utc|gmt|")) ++i;
    Token& sign = at(i);
    Token& hours = at(i + 1);
    if ((sign.text != "+" && sign.text != "-") || !hours.is_number()) return true;
    double minutes = 60 * hours.number();
    sign.code = "%z";
    hours.code = "";
    if (hours.digits() == 4) {
      minutes = 60 * std::floor(hours.number() / 100) + std::fmod(hours.number(), 100);
    } else if (at(i + 2).text == ":" && at(i + 3).is_number()) {
      minutes += at(i + 3).number();
      at(i + 2).code = at(i + 3).code = "";
    } else {
      portable_ = false;
    }
    clock_ -= (sign.text == "+" ? 60 : -60) * minutes;
    return minutes <= 15 * 60;
  }

  bool read_clock() {
    int i = packed_ && at(3).is_number() ? 3 : 0;
    const bool joined = i > 0;
    while (!joined && i < size_ &&
           !(at(i).is_number() && (at(i + 1).text == ":" || at(i + 1).text == "시")))
      ++i;
    if (i == size_) return half_day_ < 0;
    const bool halved = half_day_ >= 0;
    if (!take_time(at(i), halved ? "%I" : "%H", halved ? 13 : 24, 3600)) return false;
    if (halved) clock_ = 3600 * (std::fmod(at(i).number(), 12) + half_day_);
    portable_ = portable_ && (!halved || at(i).number() > 0);
    for (const auto& [code, worth] : {std::pair("%M", 60), std::pair("%S", 1)}) {
      int next = i + 1;
      if (!joined) {
        if (at(next).text != ":" && !is_among(at(next).text, "|시|분|")) break;
        next += at(next + 1).text == " " ? 2 : 1;
      }
      if (!at(next).is_number()) break;
      i = next;
      if (!take_time(at(i), code, 60, worth)) return false;
    }
    if (at(i + 1).text == "." && at(i + 2).is_number()) {
      i += 2;
      at(i).code = "%f";
      clock_ += at(i).number() / std::pow(10, at(i).digits());
      portable_ = portable_ && at(i).digits() <= 9;
    }
    return read_zone(i + 1);
  }

  /// The numbers that are left, in the order of `parts`, such as "dmy".
  bool take_day(const std::array<Token*, 3>& numbers, Text parts) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      Token& token = *numbers[i];
      const bool full_year = parts[i] == 'y' && token.digits() == 4;
      if (!full_year && (token.digits() > 2 || (parts[i] == 'y' && token.digits() < 2)))
        return false;
      const auto value = static_cast<int>(token.number());
      if (parts[i] == 'y') {
        year_ = full_year ? value : value + (value < 69 ? 2000 : 1900);
        token.code = full_year ? "%Y" : "%y";
      } else {
        (parts[i] == 'm' ? month_ : day_) = value;
        token.code = parts[i] == 'm' ? "%m" : "%d";
      }
    }
    return true;
  }

  bool read_day() {
    std::array<Token*, 3> numbers{};
    int found = 0;
    for (int i = 0; i < size_; ++i) {
      if (!tokens_[i].is_number() || tokens_[i].code != nullptr) continue;
      if (found == 3) return false;
      numbers[found++] = &tokens_[i];
    }
    if (found == 0) return false;
    const bool year_leads = numbers[0]->digits() == 4 || is_among(numbers[0][1].text, "|년|年|");
    if (month_ > 0) {
      // Excel's "Jun-98" is a month, but "Jun 12" is a day of no year.
      if (found == 1) return (year_leads || at(1).text == "-") && take_day(numbers, "y");
      return found == 2 && take_day(numbers, year_leads ? "yd" : "dy");
    }
    month_ = 1;
    if (year_leads) return take_day(numbers, Text("ymd").substr(0, found));
    if (found < 3) return found == 2 && numbers[1]->digits() == 4 && take_day(numbers, "my");
    ordered_ = true;
    return take_day(numbers, kDateOrders[static_cast<int>(order_)]);
  }

  DateOrder order_;
  /// The last is always empty.
  std::array<Token, kMostTokens + 1> tokens_;
  int size_ = 0;
  bool sound_ = false;
  bool packed_ = false;
  bool ordered_ = false;
  bool portable_ = true;
  int year_ = 0;
  int month_ = 0;
  int day_ = 1;
  /// 0 for a.m., 12 for p.m., and -1 for neither.
  int half_day_ = -1;
  /// Seconds into the day, in UTC.
  double clock_ = 0;
};

}  // namespace

std::optional<CellDate> read_date(std::string_view cell, DateOrder order, std::string* format) {
  DateParser parser(cell, order);
  const std::optional<CellDate> date = parser.parse();
  if (format != nullptr) *format = date ? parser.format() : "";
  return date;
}

}  // namespace cp
