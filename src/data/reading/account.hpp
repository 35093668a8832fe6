#pragma once

#include <vector>

#include "core/value.hpp"
#include "data/reading/columns/columns.hpp"

namespace cp {

/// The notes that say what was left out or guessed, and why. Each is a `Note` of
/// web/tables/reading.ts. They count rows of the body from 1.
class TableAccount {
 public:
  const Value::List& notes() const { return notes_; }
  void note(std::string key, Record values = {});

  /// The lines around the body, and a header that is not one plain row.
  void note_outline(const CellGrid& grid, const TableOutline& outline,
                    const ReadingOptions& options);
  /// Every column that is no feature, and the guesses about those that are.
  void note_columns(const TableBody& body, const std::vector<FileColumn>& columns);
  /// The categories, dates and logarithms among the features.
  void note_encoding(const TableEncoding& encoding);
  /// The rows of that fate, by their numbers and their first words.
  void note_rows(const TableBody& body, RowFate fate);
  /// Tells of several rows, and shows one cell of them.
  void note_cell(const char* key, Record values, const TableBody& body, int row, int j,
                 const FileColumn& column);

 private:
  Value::List notes_;
};

/// A column's title, kind, unit, role, reason and first cells: `DescribedColumn` of
/// web/tables/reading.ts.
Record describe_column(const TableBody& body, int j, const FileColumn& column);

/// In quotation marks, as far as a note has room.
std::string listed_texts(const std::vector<std::string>& texts);
/// Some columns' titles, in the same way.
std::string listed_titles(const std::vector<FileColumn>& columns, const std::vector<int>& which);

}  // namespace cp
