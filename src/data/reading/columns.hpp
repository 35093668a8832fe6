#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "data/reading/grid.hpp"
#include "data/reading/numbers.hpp"

// What each column of a table holds.
namespace cp {

enum class ColumnRole : std::uint8_t { feature, label, name, ignored };
inline constexpr std::array kColumnRoles{"feature", "label", "name", "ignored"};

struct FileColumn {
  std::string title;
  /// How many of its cells have each `Spelling`.
  std::array<int, 7> spellings{};
  /// One a line of the body, read with a decimal point; NaN where there is no number.
  std::vector<double> values;
  char decimal = '.';
  /// Whether `decimal` is a guess that changes its values.
  bool guessed = false;
  /// Whether its digits are codes: some have zeros in front, or are too many for a number.
  bool coded = false;
  ColumnRole role = ColumnRole::ignored;
  /// Why it is ignored unless the user says otherwise: "id", "text", "empty", "gaps" or "".
  std::string reason;

  int cells(Spelling spelling) const { return spellings[static_cast<int>(spelling)]; }
  int numbers() const { return count(values) - cells(Spelling::missing) - cells(Spelling::text); }
};

/// Reads every cell of the body. `separator` is the file's, or 0 if its numbers are typed, as in a
/// workbook. `decimal` is 0 unless the user has chosen one.
std::vector<FileColumn> read_columns(const CellGrid& grid, const TableOutline& outline,
                                     char separator, char decimal);

/// Names untitled columns x0, x1 and so on, and repeated ones a, a.1, a.2.
void make_titles_unique(std::vector<FileColumn>& columns);

/// The middle one of a column's numbers, of which it has some.
double median_of(const FileColumn& column);

/// The lowest and highest values that are not wild. A wild one lies further outside the middle 98%
/// of its column than five times their range, so that a few flatten all the rest when it is scaled.
std::pair<double, double> tame_range(const FileColumn& column);

}  // namespace cp
