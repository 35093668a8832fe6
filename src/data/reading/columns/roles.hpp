#pragma once

#include <vector>

#include "data/reading/columns/columns.hpp"

namespace cp {

/// Gives each column the role that was chosen for it, or else the one that goes with its kind, and
/// to each that is ignored its reason. There is one label and one name at most.
void settle_roles(const TableBody& body, const ReadingOptions& options, bool kilometres,
                  std::vector<FileColumn>& columns);

std::vector<int> with_role(const std::vector<FileColumn>& columns, ColumnRole role);

}  // namespace cp
