#pragma once

#include <string>
#include <vector>

#include "analysis/script/pandas_file.hpp"
#include "data/reading/features/categories.hpp"

// A few words of pandas read nearly all of a column as we did. Each function here chooses them, and
// works out the rows in which they would, or might, give something else.
namespace cp::inline analysis {

struct CellReading {
  /// Its use is told with each function.
  std::string code;
  /// Rows of the body.
  std::vector<int> misread;
};

/// These define the functions `amounts` and `years`.
extern const char* const kAmountsFunction;
extern const char* const kYearsFunction;

/// The arguments of `DataFrame.apply`. Missing codes are left for the caller to replace.
CellReading numbers_in_pandas(const PandasFile& file, const TableBody& body, int j,
                              const FileColumn& column);
/// An expression for the column in years.
CellReading dates_in_pandas(const PandasFile& file, const TableBody& body, int j,
                            const FileColumn& column);
/// An expression for the column, with NaN for its gaps.
CellReading categories_in_pandas(const PandasFile& file, const TableBody& body, int j,
                                 const FileColumn& column, const Categories& categories);

/// Whether pandas is given the row at all: totals and the like are dropped first.
bool reaches_pandas(RowFate fate);

}  // namespace cp::inline analysis
