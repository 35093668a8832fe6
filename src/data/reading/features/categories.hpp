#pragma once

#include <string>
#include <vector>

#include "data/reading/columns/columns.hpp"
#include "data/reading/features/encoding.hpp"

namespace cp {

/// A category makes no more columns than these. Its rarest values share the last.
inline constexpr int kMostOneHotColumns = 60;

/// The values of a column of categories.
struct Categories {
  /// Distinct, and ascending: numbers by size, and texts by their code points.
  std::vector<std::string> values;
  /// For each row of the body its place among them, or -1 for a gap and for a row not in use.
  std::vector<int> codes;
};

/// Whether its values are numbers, rather than texts.
bool is_numbered(const FileColumn& column);

/// "None" is a value, and so is "NA" among codes of two capitals, or if it is one of the `known`.
Categories read_categories(const TableBody& body, int j, const FileColumn& column, bool numbered,
                           const std::vector<std::string>& known = {});

/// Gives the encoding the values that these rows have. Throws if they are too many.
void choose_values(const Categories& categories, const std::vector<int>& rows,
                   ColumnEncoding& encoding);

/// For gaps and then for each value, which of the encoding's columns is theirs, or -1.
std::vector<int> hot_columns(const Categories& categories, const ColumnEncoding& encoding);

}  // namespace cp
