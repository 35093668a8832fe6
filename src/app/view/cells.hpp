#pragma once

#include <string>

#include "protocol/own_columns.hpp"

// A table's own columns as people read them.
namespace cp::inline app {

/// With all of its digits unless they are very many, and with separators for thousands.
std::string shown_number(double x);
/// Empty if it is missing.
std::string shown_cell(const OwnColumn& column, int row);

}  // namespace cp::inline app
