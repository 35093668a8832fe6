#pragma once

#include "data/reading/columns/columns.hpp"

namespace cp {

/// `missing`: how many of the rows in use have no value in the column. `histogram`: how its numbers
/// (or their logs, if it takes them) or dates are spread, or how common its commonest categories
/// are; a long table's comes from evenly spaced rows. `skewed`: whether a log would help.
Record profile_column(const TableBody& body, int j, const FileColumn& column);

}  // namespace cp
