#include "data/reading/numbers.hpp"

#include <array>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>

#include "core/validate.hpp"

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

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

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
};

Dress undress(Text& text) {
  Dress dress;
  if (text.size() > 3 && text.starts_with("=\"") && text.ends_with('"'))
    text = text.substr(2, text.size() - 3);
  if (text.starts_with('\'')) text.remove_prefix(1);
  if (cut_front(text, kCurrencies)) text = trimmed_cell(text);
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
  } else if (!cut_front(text, kCurrencies)) {
    cut_back(text, kCurrencies);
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

bool is_among(std::string_view word, std::string_view words) {
  if (word.size() > 24 || word.find('|') != Text::npos) return false;
  std::string wanted = "|";
  for (const char c : word) wanted += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return words.find(wanted + '|') != Text::npos;
}

CellNumber read_number(std::string_view cell, char decimal) {
  cell = trimmed_cell(cell);
  if (cell.empty()) return {};
  const std::string narrow = cell.starts_with(kWide) ? narrowed(cell) : "";
  Text body = cell = narrow.empty() ? cell : narrow;
  Dress dress{.negative = cell[0] == '-'};
  if (cell.size() > (dress.negative ? 1 : 0) && is_digit(cell[dress.negative ? 1 : 0]) &&
      is_digit(cell.back())) {
    if (dress.negative) body.remove_prefix(1);
  } else {
    dress = undress(body);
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
  return number;
}

}  // namespace cp
