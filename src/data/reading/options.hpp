#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/reading/features/encoding.hpp"

namespace cp {

enum class ColumnRole : std::uint8_t { feature, label, name, ignored };
inline constexpr std::array kColumnRoles{"feature", "label", "name", "ignored"};
inline std::span<const char* const> words_of(ColumnRole /*role*/) {
  return kColumnRoles;
}

/// What becomes of some rows or columns.
enum class Keeping : std::uint8_t { keep, drop };
inline constexpr std::array kKeepings{"keep", "drop"};
inline std::span<const char* const> words_of(Keeping /*keeping*/) {
  return kKeepings;
}

/// What a file itself says of a column: `ColumnHint` in web/tables/reading.ts.
struct ColumnHint {
  std::optional<Column::Kind> kind;
  bool label = false;
  bool hidden = false;
  /// Whether its numbers were saved as text, in a file whose numbers are otherwise typed.
  bool written = false;
  CP_RECORD(kind, label, hidden, written)
};

/// What the file says of itself, and what the user has chosen: `Cells` and `TableOptions` in
/// web/tables/reading.ts. Whatever is unset is guessed.
struct ReadingOptions {
  explicit ReadingOptions(const Record& given);

  /// 0 if the file's numbers are typed, as in a workbook.
  char separator = 0;
  /// Whether the format leaves no room for a title above the rows, or for notes below them.
  bool bare = false;
  std::vector<ColumnHint> hints;
  std::vector<int> hidden_lines;

  std::optional<int> skip;
  /// Whether there is one, or else the number of its rows; none if that is to be guessed.
  Value header;
  /// 0 unless it is chosen.
  char decimal = 0;
  /// Rows of the body, counted from 1.
  std::optional<std::vector<double>> totals;
  std::optional<std::vector<double>> missing_codes;
  /// By the columns' titles, in the order in which they were chosen.
  std::vector<std::pair<std::string, Column::Kind>> kinds;
  std::vector<std::pair<std::string, ColumnRole>> roles;
  std::optional<bool> kilometres;
  /// The titles of the columns whose logarithms are taken.
  std::vector<std::string> log;
  std::optional<DateOrder> date_order;
  Gaps missing = Gaps::drop;
  Keeping wild = Keeping::keep;
  Keeping hidden = Keeping::drop;
  /// Whether names are cut short, and left out of a long table, as the playground needs them.
  /// It also gets the `own` columns (data/reading/columns/own_columns.hpp): for these lines, or
  /// else the points.
  bool brief = false;
  std::vector<int> own_lines;
  /// An earlier table's encoding. It takes the place of the choices about columns.
  std::optional<TableEncoding> like;
  // A damaged encoding is refused before `missing`, which may be taken from it.
  CP_RECORD(like, separator, bare, hints, hidden_lines, skip, header, decimal, totals,
            missing_codes, kinds, roles, kilometres, log, date_order, missing, wild, hidden, brief,
            own_lines)

  ColumnHint hint(int column) const { return column < count(hints) ? hints[column] : ColumnHint(); }
};

/// Throws the `Error` with that text.
[[noreturn]] void refuse_table(const char* key, Record values = {});

}  // namespace cp
