#pragma once

#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/column.hpp"

// A category among the points' columns: a column for each of its values, side by side, of the kind
// `category` and named like "island = Dream".
namespace cp::inline protocol {

/// What a row has in the column of its value. Rows of two values are then 1 apart.
inline constexpr double kHot = std::numbers::sqrt2 / 2;
/// Stands between the category's title and the value.
inline constexpr std::string_view kValueMark = " = ";

/// The category whose value the column stands for, or else empty.
std::string_view category_of(const Column& column);

/// Where each column of the table begins among these: a category counts once.
std::vector<int> first_features(const Columns& columns);

/// For each column, the number of its category, or -1. Empty if there is no category.
std::vector<double> one_hot_groups(const Columns& columns);

}  // namespace cp::inline protocol
