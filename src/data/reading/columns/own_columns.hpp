#pragma once

#include <span>
#include <vector>

#include "core/value.hpp"
#include "data/reading/columns/columns.hpp"

namespace cp {

/// Every column but the vectors, as a list of records with the members of `OwnColumn`
/// (protocol/own_columns.hpp). They have an entry for each of `rows`, which is missing for a row
/// outside the body.
///
/// `X` holds the points of `point_rows`. A column that is one of its columns says `same_as` which.
/// If `rows` are the `point_rows`, it then has no `numbers`.
Value own_columns(const TableBody& body, const std::vector<FileColumn>& columns,
                  std::span<const int> rows, const Matrix& X, std::span<const int> point_rows);

}  // namespace cp
