#pragma once

#include "data/reading/columns/columns.hpp"

namespace cp {

/// Fills in the column's `seconds`, unless it holds numbers that already count time evenly: years,
/// Excel's serials or Unix times. Day and month are in the `chosen` order, or else in the one that
/// reads most cells, or else in the `usual` one.
void read_dates(const TableBody& body, int j, std::optional<DateOrder> chosen,
                std::optional<DateOrder> usual, FileColumn& column);

/// Fills in the `seconds` of those other columns too, where an earlier table had dates in full.
void read_counted_dates(FileColumn& column);

}  // namespace cp
