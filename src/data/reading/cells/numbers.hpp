#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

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
  /// Its sign, if it has one.
  std::string_view currency;

  bool is_number() const { return spelling > Spelling::text; }
};

/// `decimal` settles only the doubtful spellings.
CellNumber read_number(std::string_view cell, char decimal = '.');

/// The "cm" of "170 cm". Empty unless the cell is a number and then one short word.
std::string_view suffix_of(std::string_view cell);

/// The "170" of "170 cm" if that is the `suffix`, or else the whole cell.
std::string_view without_suffix(std::string_view cell, std::string_view suffix);

/// The numbers of a cell such as "[0.1, 0.2]" or NumPy's "[0.1 0.2]". Empty unless it has two or
/// more, and nothing else.
std::vector<double> read_vector(std::string_view cell);

/// "26:30" or "26:30:00" as 26.5.
std::optional<double> read_hours(std::string_view cell);

/// Without the spaces around it, those of Unicode included.
std::string_view trimmed_cell(std::string_view cell);

}  // namespace cp
