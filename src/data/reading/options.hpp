#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/value.hpp"
#include "data/reading/encoding.hpp"
#include "protocol/column_words.hpp"

namespace cp {

enum class ColumnRole : std::uint8_t { feature, label, name, ignored };
inline constexpr std::array kColumnRoles{"feature", "label", "name", "ignored"};

/// What a file itself says of a column: `ColumnHint` in web/tables/reading.ts.
struct ColumnHint {
  std::optional<Column::Kind> kind;
  bool label = false;
  bool hidden = false;
  /// Whether its numbers were saved as text, in a file whose numbers are otherwise typed.
  bool written = false;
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
  std::optional<bool> has_header;
  std::optional<int> header_rows;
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
  std::vector<std::string> logs;
  std::optional<DateOrder> date_order;
  Gaps gaps = Gaps::drop;
  bool drop_wild = false;
  bool keep_hidden = false;
  /// Whether names are cut short, and left out of a long table, as the playground needs them.
  /// It also gets the `own` columns (data/reading/own_columns.hpp): for these lines, or else the
  /// points.
  bool brief = false;
  std::vector<int> own_lines;
  /// An earlier table's encoding. It takes the place of the choices about columns.
  std::optional<TableEncoding> like;

  ColumnHint hint(int column) const { return column < count(hints) ? hints[column] : ColumnHint(); }
};

// A list may come from JavaScript, or from a stored scene, which makes arrays of lists of numbers
// and of empty lists. None is empty.
std::vector<double> numbers_in(const Value& list);
std::vector<std::string> texts_in(const Value& list);
Value list_value(const std::vector<std::string>& texts);

/// The enum whose name, of `names` in its order, is that word.
template <class Enum>
std::optional<Enum> named(const Value& word, std::span<const char* const> names) {
  for (int i = 0; i < count(names); ++i) {
    if (word.is(names[i])) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

/// Throws the `Error` with that text.
[[noreturn]] void refuse_table(const char* key, Record values = {});

}  // namespace cp
