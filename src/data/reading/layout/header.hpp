#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/reading/cells/grid.hpp"

// What the lines of a header say of each column.
namespace cp {

struct Heading {
  /// Empty where the file has none.
  std::string title;
  /// From a row of units.
  std::string unit;
};

/// Joins the lines from `top` up to `end`, downwards: "2023" over "rate" is "2023 rate". A cell of
/// an upper line also stands over the empty cells to its right. A last line of units stays apart.
std::vector<Heading> join_header(const CellGrid& grid, int top, int end, int columns);

/// Whether most of what the line holds is units of measure.
bool holds_units(const CellGrid& grid, int line);

/// The "cm" of "length (cm)" or "length [cm]".
std::string_view unit_in_title(std::string_view title);

}  // namespace cp
