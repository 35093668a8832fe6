#pragma once

#include <vector>

#include "core/value.hpp"
#include "data/reading/columns/columns.hpp"

namespace cp {

/// The `classes` of column `j`, in the order of their values or else of their text, and as `y` the
/// place among them of each of the `rows`, or -1. Throws if there are too many.
Record read_classes(const TableBody& body, const std::vector<int>& rows, int j,
                    const FileColumn& column);

}  // namespace cp
