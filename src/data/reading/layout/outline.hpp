#pragma once

#include <vector>

#include "data/reading/cells/grid.hpp"
#include "data/reading/layout/header.hpp"
#include "data/reading/options.hpp"

namespace cp {

/// Where the table lies among a file's lines: a title, the header from `top`, the body from
/// `first`, and notes from `end`.
struct TableOutline {
  int top = 0;
  int first = 0;
  int end = 0;
  /// One a column.
  std::vector<Heading> headings;
  /// Whether a line of numbers, such as years, was taken for the header.
  bool numbered = false;

  int columns() const { return count(headings); }
  int header_rows() const { return first - top; }
  int rows() const { return end - first; }
};

/// The columns that hold numbers further down tell the header from the body. `grid` has a line past
/// those that are to be skipped.
TableOutline find_outline(const CellGrid& grid, const ReadingOptions& options);

}  // namespace cp
