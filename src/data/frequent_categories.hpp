#pragma once

#include <vector>

namespace cp::inline data {

/// Which categories share one column, as in scikit-learn's `OneHotEncoder`: those of fewer than
/// `least_rows`, and then the rarest, until `most_columns` are left with the shared one. Of equally
/// rare ones the earlier go first. Ascending.
std::vector<int> infrequent_categories(const std::vector<int>& rows, double least_rows,
                                       int most_columns);

}  // namespace cp::inline data
