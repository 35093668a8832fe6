#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/matrix.hpp"

namespace cp {

/// A file's cells, as web/tables/lines.ts writes them: a tab between cells and a line break after
/// each line. It refers to that text.
class CellGrid {
 public:
  explicit CellGrid(std::string_view text);

  int lines() const { return count(first_cells_) - 1; }
  int width(int line) const { return first_cells_[line + 1] - first_cells_[line]; }
  /// Empty past the end of its line.
  std::string_view padded_cell(int line, int column) const;
  /// The same, without the spaces around it.
  std::string_view cell(int line, int column) const;
  /// Whether the line has something past that many cells.
  bool overflows(int line, int columns) const;
  /// The word, such as "cm", that follows the number in most of a column's cells from the line
  /// `first` on. Empty if there is none.
  std::string_view usual_suffix(int column, int first) const;

 private:
  std::string_view text_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<int> first_cells_{0};
};

}  // namespace cp
