#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/matrix.hpp"

namespace cp {

/// A file's cells, as web/tables/cells.ts writes them: a tab between cells and a line break after
/// each line. It refers to that text.
class CellGrid {
 public:
  explicit CellGrid(std::string_view text);

  int lines() const { return count(first_cells_) - 1; }
  int width(int line) const { return first_cells_[line + 1] - first_cells_[line]; }
  /// Trimmed; empty past the end of its line.
  std::string_view cell(int line, int column) const;

 private:
  std::string_view text_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<int> first_cells_{0};
};

/// Where the table lies among a file's lines.
struct TableOutline {
  /// One a column; empty where the file has none.
  std::vector<std::string> titles;
  bool has_header = false;
  /// The lines of the table's body. Above are its title and header; below, totals and footnotes.
  int first = 0;
  int end = 0;

  int columns() const { return count(titles); }
  /// Whether the line has something past the last column, so that its cells may be out of place.
  bool overflows(const CellGrid& grid, int line) const;
};

/// `header` says whether there is a header, if that is known. `grid` has at least one line.
TableOutline find_outline(const CellGrid& grid, std::optional<bool> header);

/// Whether a line sums others: its only text ends in a word such as "subtotal", and it has gaps.
bool is_subtotal(const CellGrid& grid, int line);

/// A cell as it is shown: on one line.
std::string cell_text(std::string_view cell);

}  // namespace cp
