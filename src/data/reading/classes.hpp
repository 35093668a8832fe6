#pragma once

#include <vector>

#include "core/value.hpp"
#include "data/reading/columns.hpp"

namespace cp {

/// The `classes` of column `j`, in the order of their values or else of their text, and as `y` each
/// row's place among them, or -1. `rows` are counted from the line `first`. Throws if there are
/// too many.
Record read_classes(const CellGrid& grid, int first, const std::vector<int>& rows, int j,
                    const FileColumn& column);

}  // namespace cp
