#pragma once

#include <vector>

#include "data/reading/columns/columns.hpp"

namespace cp {

/// The rows in use that sum others: all the others, the rows just above or below, or the other
/// values of a category. Ascending.
///
/// Any row of small numbers may be a sum by chance, so a match must be worth 12 bits: about log2 of
/// the sum, in steps of its column, added over the columns that agree. Rounding is allowed for.
/// Subtotals must between them sum half the rows. Columns that do not add up, such as rates, cost
/// little. A word such as "total" stands in for the bits, and in the first or last row for the
/// arithmetic too, since means and rates have none.
std::vector<int> find_totals(const TableBody& body, const std::vector<FileColumn>& columns);

}  // namespace cp
