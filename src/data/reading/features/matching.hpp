#pragma once

#include <vector>

#include "data/reading/account.hpp"
#include "data/reading/features/features.hpp"

// Reading a table as an earlier one was read.
namespace cp {

/// For each column of the encoding, the file's column of that title, or else of that title but for
/// letter case, spaces, underscores and full stops; or -1.
std::vector<int> match_columns(const TableEncoding& encoding,
                               const std::vector<FileColumn>& columns);

/// Notes the columns that are missing, new or in other units, and returns `missing_columns` and
/// `new_columns`. Throws if one is missing that cannot be filled, or is not to be.
Record compare_columns(const TableEncoding& encoding, const std::vector<FileColumn>& columns,
                       const std::vector<int>& matched, bool fill, TableAccount& account);

/// Notes the values that these rows have and the earlier table had not, and returns them as a list
/// of `{column, values}`.
Value compare_categories(const TableFeatures& features, const std::vector<int>& rows,
                         TableAccount& account);

}  // namespace cp
