#pragma once

#include <memory>
#include <string_view>

#include "data/reading/features/features.hpp"

namespace cp {

/// A table that has been read, for those who need more of it than its points.
struct TableReading {
  const TableBody& body;
  const std::vector<FileColumn>& columns;
  const TableFeatures& features;
  const Matrix& X;
};

/// Turns a file's cells (data/reading/cells/grid.hpp) into points. web/tables/reading.ts has the
/// types of the options and of the result. A table that gives no points has a `problem`, beside
/// whatever was learnt of its columns, so that the user can put it right.
Record read_cells(std::string_view cells, const Record& options);

/// The same reading, which refers to `cells`. Null if it gives no points.
std::shared_ptr<const TableReading> open_cells(std::string_view cells, const Record& options);

}  // namespace cp
