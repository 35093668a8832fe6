#pragma once

#include "declaration/declaration.hpp"

// The library's `choose_k` and `cluster_stability`, which web/library/choose_k.ts wraps.
namespace cp::inline analysis {

void declare_choose_k(Catalogue& catalogue);

}  // namespace cp::inline analysis
