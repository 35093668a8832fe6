#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "data/reading/grid.hpp"
#include "data/reading/numbers.hpp"

// What each column of a table holds, and what it is for.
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

/// Gives each column its usual role.
void suggest_roles(const CellGrid& grid, const TableOutline& outline,
                   std::vector<FileColumn>& columns);

}  // namespace cp
