#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "data/reading/cells/numbers.hpp"
#include "data/reading/layout/outline.hpp"

// What each column of a table holds.
namespace cp {

/// Whether a row of the body becomes a point, or else why not.
enum class RowFate : std::uint8_t { used, overflow, hidden, total, missing, wild };
inline constexpr std::array kRowFates{"used", "overflow", "hidden", "total", "missing", "wild"};

/// The cells between a table's header and its footnotes. Rows are counted from the first of them.
struct TableBody {
  const CellGrid& grid;
  const TableOutline& outline;
  std::vector<RowFate> fates;

  std::string_view cell(int row, int column) const {
    return grid.cell(outline.first + row, column);
  }
  std::vector<int> rows(RowFate fate) const;
};

struct FileColumn {
  /// No two are the same.
  std::string title;
  std::string unit;
  /// One a row; NaN where there is no number.
  std::vector<double> values;
  /// How many of the `values` there are, and how many cells hold something else.
  int numbers = 0;
  int texts = 0;
  char decimal = '.';
  /// A row whose value would differ with the other decimal mark, if `decimal` is a guess; or -1.
  int doubtful_row = -1;
  /// Whether its digits are codes: some have zeros in front, or are too many for a number.
  bool coded = false;
  bool mixes_currencies = false;
  /// How many dashes of accountants were read as 0.
  int dashes = 0;
  /// The numbers that stood in it for no value.
  std::vector<double> missing_codes;
  /// For dates that have been read: one a row, since 1970, and NaN where there is none.
  std::vector<double> seconds;
  DateOrder order = DateOrder::month_first;
  /// A row whose date would differ in another order, if `order` is a guess; or -1.
  int doubtful_date = -1;

  Column::Kind kind = Column::Kind::text;
  /// For a category, how many values it has; for a vector, its length.
  int size = 0;
  ColumnRole role = ColumnRole::ignored;
  /// Why it is ignored: the end of a key `table.note.ignored.*`.
  std::string reason;
  /// Whether, as a feature, it keeps numbers that were only guessed to be categories or dates.
  bool as_numbers = false;
  /// Whether the feature is its logarithm.
  bool logged = false;

  /// More than a few slips make it a column of codes, some of which happen to be all digits.
  bool is_numeric() const;
  bool is_whole() const;
  bool is_empty() const { return numbers + texts == 0; }
  /// Takes a row's number away, if it has one.
  void forget(int row);
};

/// Reads every cell of the rows that are in use. Untitled columns are x0, x1 and so on, and
/// repeated ones a, a.1, a.2.
std::vector<FileColumn> read_columns(const TableBody& body, const ReadingOptions& options);

/// The plain one if all its numbers are above 0.
Logarithm logarithm_for(const FileColumn& column);

/// Throws if there is none of that title.
int column_titled(const std::vector<FileColumn>& columns, const std::string& title);

}  // namespace cp
