#pragma once

#include "declaration/model.hpp"

// What an estimator with `has::core_points` gives.
namespace cp::inline cluster {

inline constexpr Attribute<std::vector<int>> kCoreRows{"core_sample_indices_"};
/// The `Role` of each row.
inline constexpr Attribute<std::vector<int>> kRoles{"roles_"};

}  // namespace cp::inline cluster
