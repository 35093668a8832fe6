#include "data/reading/cells/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>

#include "core/validate.hpp"
#include "data/reading/cells/dates.hpp"
#include "data/reading/cells/words.hpp"

namespace cp {
namespace {

using Text = std::string_view;

constexpr Text kSpaces[] = {" ",      "\u00A0", "\u202F", "\u2009", "\u3000",
                            "\u200B", "\uFEFF", "\x1E",   "\x1F"};
constexpr Text kGroupMarks[] = {" ", "\u00A0", "\u202F", "\u2009", "'", "’"};
constexpr Text kMinuses[] = {"-", "−", "–"};
constexpr Text kCurrencies[] = {"$", "€", "£", "¥", "₩", "￦", "\\", "₹", "원"};
constexpr Text kWide = "\xEF\xBC";
constexpr Text kNoValue =
    "|na|n/a|n.a.|nan|-nan|<na>|null|none|nil|missing|-|--|–|—|?|.|..|\\n|inf|-inf|"
    "infinity|-infinity|#n/a|#div/0!|#value!|#ref!|#num!|#name?|#null!|없음|결측|";

bool cut_front(Text& text, std::span<const Text> any) {
  for (const Text each : any) {
    if (!text.starts_with(each)) continue;
    text.remove_prefix(each.size());
    return true;
  }
  return false;
}

bool cut_back(Text& text, std::span<const Text> any) {
  for (const Text each : any) {
    if (!text.ends_with(each)) continue;
    text.remove_suffix(each.size());
    return true;
  }
  return false;
}

/// Digits times a power of ten.
class Decimal {
 public:
  /// Takes the digits at the front of `text`, and says how many there were.
  int take(Text& text) {
    int taken = 0;
    for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1), ++taken) {
      if (digits_ < kFull) {
        digits_ = digits_ * 10 + (text[0] - '0');
      } else {
        overflow_ += text[0];
      }
    }
    return taken;
  }

  double value(int exponent) const {
    static constexpr std::array<double, 23> kPowers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (!overflow_.empty() || exponent > 0 || exponent < -22) {
      const std::string text = std::to_string(digits_) + overflow_ + 'e' + std::to_string(exponent);
      return std::strtod(text.c_str(), nullptr);
    }
    // `strtod` is slow in WebAssembly. Up to 53 bits one division is exact, and past that its
    // remainder corrects it.
    const double power = kPowers[-exponent];
    const auto high = static_cast<double>(digits_);
    const double quotient = high / power;
    const auto low = static_cast<std::int64_t>(digits_ - static_cast<std::uint64_t>(high));
    if (low == 0) return quotient;
    return quotient + (std::fma(-quotient, power, high) + static_cast<double>(low)) / power;
  }

 private:
  static constexpr std::uint64_t kFull = 1'000'000'000'000'000'000;
  std::uint64_t digits_ = 0;
  std::string overflow_;
};

/// Takes an exponent such as "e-5" if that is all of `text`.
std::optional<int> exponent_of(Text text) {
  if (text.empty()) return 0;
  if (text[0] != 'e' && text[0] != 'E') return std::nullopt;
  text.remove_prefix(1);
  const bool negative = cut_front(text, kMinuses);
  if (!negative && text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || text.size() > 4) return std::nullopt;
  int exponent = 0;
  for (const char c : text) {
    if (!is_digit(c)) return std::nullopt;
    exponent = exponent * 10 + (c - '0');
  }
  return negative ? -exponent : exponent;
}

/// Groups have three digits; in India all but the last have two.
std::optional<double> unsigned_number(Text text, char decimal, int shift) {
  const Text mark[] = {decimal == '.' ? "," : "."};
  Decimal number;
  const bool may_group = !text.starts_with('0');
  const int whole = number.take(text);
  if (may_group && whole >= 1 && whole <= 3) {
    int group = 3;
    while (!text.empty() && text[0] != decimal &&
           (cut_front(text, mark) || cut_front(text, kGroupMarks))) {
      group = number.take(text);
      if (group != 3 && (group != 2 || !text.starts_with(','))) return std::nullopt;
    }
    if (group != 3) return std::nullopt;
  }
  int fraction = 0;
  if (text.starts_with(decimal)) {
    text.remove_prefix(1);
    fraction = number.take(text);
  }
  const std::optional<int> exponent = exponent_of(text);
  if (whole + fraction == 0 || !exponent) return std::nullopt;
  return number.value(*exponent - fraction + shift);
}

/// What stands around the digits.
struct Dress {
  bool negative = false;
  int shift = 0;
  Text currency;
};

void cut_currency(Text& text, Dress& dress) {
  for (const Text each : kCurrencies) {
    if (!cut_front(text, {&each, 1}) && !cut_back(text, {&each, 1})) continue;
    // Korean fonts draw the backslash as the sign of the won.
    dress.currency = each == "\\" || each == "￦" || each == "원" ? "₩" : each;
    text = trimmed_cell(text);
    return;
  }
}

Dress undress(Text& text) {
  Dress dress;
  if (text.size() > 3 && text.starts_with("=\"") && text.ends_with('"'))
    text = text.substr(2, text.size() - 3);
  if (text.starts_with('\'')) text.remove_prefix(1);
  cut_currency(text, dress);
  if (text.size() > 2 && text.starts_with('(') && text.ends_with(')')) {
    text = text.substr(1, text.size() - 2);
    dress.negative = true;
  } else if (text.starts_with('+')) {
    text.remove_prefix(1);
  } else {
    dress.negative = cut_front(text, kMinuses) || cut_back(text, kMinuses);
  }
  if (text.ends_with('%')) {
    text.remove_suffix(1);
    dress.shift = -2;
  } else if (dress.currency.empty()) {
    cut_currency(text, dress);
  }
  text = trimmed_cell(text);
  return dress;
}

/// East Asian keyboards type wide digits and signs, which are the usual ones moved to U+FF00.
std::string narrowed(Text cell) {
  std::string narrow;
  while (!cell.empty()) {
    const bool wide = cell.size() >= 3 && cell.starts_with(kWide);
    narrow += wide ? static_cast<char>(cell[2] - 0x60) : cell[0];
    cell.remove_prefix(wide ? 3 : 1);
  }
  return narrow;
}

}  // namespace

std::string_view trimmed_cell(std::string_view cell) {
  const auto may_be_space = [](char c) { return static_cast<signed char>(c) <= ' '; };
  while (!cell.empty() && may_be_space(cell.front()) && cut_front(cell, kSpaces)) continue;
  while (!cell.empty() && may_be_space(cell.back()) && cut_back(cell, kSpaces)) continue;
  return cell;
}

CellNumber read_number(std::string_view cell, char decimal) {
  cell = trimmed_cell(cell);
  if (cell.empty()) return {};
  // No number starts with a letter.
  if (is_letter(cell[0])) return {is_among(cell, kNoValue) ? Spelling::missing : Spelling::text};
  const std::string narrow = cell.starts_with(kWide) ? narrowed(cell) : "";
  Text body = cell = narrow.empty() ? cell : narrow;
  Dress dress{.negative = cell[0] == '-'};
  if (cell.size() > (dress.negative ? 1 : 0) && is_digit(cell[dress.negative ? 1 : 0]) &&
      is_digit(cell.back())) {
    if (dress.negative) body.remove_prefix(1);
  } else {
    dress = undress(body);
    // Accountants write a dash for no money.
    if (body.empty() && dress.negative && !dress.currency.empty()) body = "0";
  }
  const std::size_t mark = body.find_first_of(".,");
  const auto with_point = unsigned_number(body, '.', dress.shift);
  // After a lone point, only three digits can be a group.
  const bool settled =
      mark == Text::npos || (with_point && body[mark] == '.' && body.size() - mark != 4);
  const auto with_comma = settled ? std::nullopt : unsigned_number(body, ',', dress.shift);
  CellNumber number;
  if (with_point && with_comma) {
    number = {body[mark] == '.' ? Spelling::doubtful_point : Spelling::doubtful_comma,
              decimal == '.' ? *with_point : *with_comma};
  } else if (with_point) {
    number = {mark == Text::npos ? Spelling::plain : Spelling::point, *with_point};
  } else if (with_comma) {
    number = {Spelling::comma, *with_comma};
  } else {
    return {is_among(cell, kNoValue) ? Spelling::missing : Spelling::text};
  }
  if (number.value > kMaxMagnitude) return {Spelling::text};
  if (dress.negative) number.value = 0 - number.value;
  number.currency = dress.currency;
  return number;
}

std::string_view suffix_of(std::string_view cell) {
  constexpr std::size_t kLongest = 12;
  const std::size_t start = cell.find_first_not_of("0123456789.,+- '");
  if (start == Text::npos || start == 0) return {};
  const Text suffix = trimmed_cell(cell.substr(start));
  if (suffix.empty() || suffix.size() > kLongest || suffix.find(' ') != Text::npos) return {};
  const bool is_word = is_letter(suffix[0]) || !is_ascii(suffix[0]);
  if (!is_word || is_among(suffix, "|st|nd|rd|th|am|pm|") || read_number(cell).is_number())
    return {};
  // The days of one month, such as 12-Jun-98, all end alike.
  return read_number(cell.substr(0, start)).is_number() && !is_date_text(cell) ? suffix : Text();
}

std::string_view without_suffix(std::string_view cell, std::string_view suffix) {
  if (cell.size() > suffix.size() && cell.ends_with(suffix)) cell.remove_suffix(suffix.size());
  return cell;
}

std::vector<double> read_vector(std::string_view cell) {
  constexpr Text kBetween = ",; \x1E\x1F";
  const std::size_t bracket = cell.size() < 5 ? Text::npos : Text("[({").find(cell.front());
  if (bracket == Text::npos || cell.back() != Text("])}")[bracket]) return {};
  std::vector<double> numbers;
  for (Text rest = cell.substr(1, cell.size() - 2); !rest.empty();) {
    const Text item = rest.substr(0, rest.find_first_of(kBetween));
    rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    if (item.empty()) continue;
    const CellNumber number = read_number(item);
    if (!number.is_number()) return {};
    numbers.push_back(number.value);
  }
  if (numbers.size() < 2) return {};
  return numbers;
}

std::optional<double> read_hours(std::string_view cell) {
  const double sign = cut_front(cell, kMinuses) ? -1 : 1;
  double seconds = 0;
  int parts = 0;
  for (const double worth : {3600, 60, 1}) {
    const Text part = cell.substr(0, cell.find(':'));
    const std::optional<double> number = unsigned_number(part, '.', 0);
    if (!number || *number >= (parts == 0 ? 1e9 : 60)) return std::nullopt;
    seconds += worth * *number;
    ++parts;
    if (part.size() == cell.size()) {
      return parts > 1 ? std::optional(sign * seconds / 3600) : std::nullopt;
    }
    cell.remove_prefix(part.size() + 1);
  }
  return std::nullopt;
}

}  // namespace cp
