#pragma once

#include <vector>

#include "data/reading/columns.hpp"

namespace cp {

/// Gives each column its usual role.
void suggest_roles(const CellGrid& grid, const TableOutline& outline,
                   std::vector<FileColumn>& columns);

/// The features that are latitude and longitude, of those that there are.
std::vector<int> find_places(const std::vector<FileColumn>& columns);

}  // namespace cp
