#pragma once

#include "protocol/own_columns.hpp"

namespace cp::inline app {

/// What the column `j` of some points was before it was encoded: a category, a date, or numbers
/// without their log. A category takes the columns that follow too, and moves `j` to its last.
OwnColumn decoded_column(const Matrix& X, const Columns& schema, int& j);

}  // namespace cp::inline app
