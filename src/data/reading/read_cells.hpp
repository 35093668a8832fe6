#pragma once

#include <string_view>

#include "core/value.hpp"

namespace cp {

/// Turns a file's cells (data/reading/grid.hpp) into points. web/tables/reading.ts has the types of
/// the options and of the result. A table that gives no points has a `problem`, beside whatever was
/// learnt of its columns, so that the user can put it right.
Record read_cells(std::string_view cells, const Record& options);

}  // namespace cp
