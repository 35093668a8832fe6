#pragma once

#include <string>
#include <vector>

// Laying Python out in lines of a readable length.
namespace cp::inline analysis {

/// A string literal.
std::string python_text(const std::string& text);
/// NaN is `np.nan`.
std::string python_number(double x);

/// The items between `open` and `close`: on one line if they fit, or else on as few as they need,
/// `depth` + 1 levels in.
std::string python_items(const std::string& open, const std::vector<std::string>& items,
                         const std::string& close, int depth = 0);
std::string python_list(const std::vector<std::string>& items, int depth = 0);

/// Ascending numbers as a list, or with `np.r_` if they have long runs.
std::string python_indices(const std::vector<int>& indices);

}  // namespace cp::inline analysis
