#pragma once

#include <cstdint>
#include <string_view>

// Numbers as people write them in cells: with either decimal mark, grouped digits, a currency, a
// per cent sign, or brackets for a minus. A cell is a number as a whole, or not at all.
namespace cp {

enum class Spelling : std::uint8_t {
  /// Empty, or a word for no value, such as NA or #DIV/0!.
  missing,
  text,
  /// The same number with either decimal mark.
  plain,
  /// A number only if the decimal mark is a point, such as 1.5 or 1,234,567.
  point,
  comma,
  /// Such as 1.234, which is either a little over one or over a thousand.
  doubtful_point,
  doubtful_comma
};

struct CellNumber {
  Spelling spelling = Spelling::missing;
  double value = 0;

  bool is_number() const { return spelling > Spelling::text; }
};

/// `decimal` settles only the doubtful spellings.
CellNumber read_number(std::string_view cell, char decimal = '.');

/// Without the spaces around it, those of Unicode included.
std::string_view trimmed_cell(std::string_view cell);

/// Whether `word` is one of `words`, which have a bar before and after each, in any letter case.
bool is_among(std::string_view word, std::string_view words);

}  // namespace cp
